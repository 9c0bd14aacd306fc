// SPDX-License-Identifier: GPL-2.0
/* What CPUID does not tell. A CPU with no row gets the architectural events. */

#include <asm/processor.h>

#include "x86.h"

#define INTEL(model, ...)                                      \
	{                                                      \
		X86_VENDOR_INTEL, 6, model, model, __VA_ARGS__ \
	}
#define AMD(...)                            \
	{                                   \
		X86_VENDOR_AMD, __VA_ARGS__ \
	}

#define SANDY_BRIDGE QUIRK_MEMORY_EVENTS_CORRUPT_SIBLING
#define HASWELL (QUIRK_MEMORY_EVENTS_CORRUPT_SIBLING | QUIRK_SHORT_PERIODS_FAIL)
#define BROADWELL (QUIRK_UPPER_COUNTERS_MISS_USER | QUIRK_PERIODS_ARE_ROUNDED)
#define SKYLAKE QUIRK_TSX_TAKES_COUNTER_3
#define ALDER_LAKE QUIRK_BIG_CORES_UNDERSTATED

/* Intel's core names are those of arch/x86/common/intel_rules.c. */
static const struct x86_model models[] = {
	INTEL(0x2a, "sandybridge", .quirks = SANDY_BRIDGE),
	INTEL(0x2d, "sandybridge-server", .quirks = SANDY_BRIDGE),
	INTEL(0x3a, "ivybridge", .quirks = SANDY_BRIDGE),
	INTEL(0x3e, "haswell", .quirks = SANDY_BRIDGE), /* Ivy Bridge server */
	INTEL(0x3c, "haswell", .quirks = HASWELL),
	INTEL(0x3f, "haswell", .quirks = HASWELL),
	INTEL(0x45, "haswell", .quirks = HASWELL),
	INTEL(0x46, "haswell", .quirks = HASWELL),
	INTEL(0x3d, "haswell", .quirks = BROADWELL),
	INTEL(0x47, "haswell", .quirks = BROADWELL),
	INTEL(0x4f, "haswell", .quirks = BROADWELL),
	INTEL(0x56, "haswell", .quirks = BROADWELL),
	INTEL(0x4e, "skylake", .quirks = SKYLAKE),
	INTEL(0x55, "skylake", .quirks = SKYLAKE),
	INTEL(0x5e, "skylake", .quirks = SKYLAKE),
	INTEL(0x8e, "skylake", .quirks = SKYLAKE), /* Kaby Lake */
	INTEL(0x9e, "skylake", .quirks = SKYLAKE),
	INTEL(0xa5, "skylake", .quirks = SKYLAKE), /* Comet Lake */
	INTEL(0xa6, "skylake", .quirks = SKYLAKE),
	INTEL(0x6a, "icelake", NULL, 4),
	INTEL(0x6c, "icelake", NULL, 4),
	INTEL(0x7d, "icelake", NULL, 4),
	INTEL(0x7e, "icelake", NULL, 4),
	INTEL(0x8c, "icelake", NULL, 4), /* Tiger Lake */
	INTEL(0x8d, "icelake", NULL, 4),
	INTEL(0xa7, "icelake", NULL, 4), /* Rocket Lake */
	INTEL(0x8f, "goldencove", NULL, 8), /* Sapphire Rapids */
	INTEL(0xcf, "goldencove", NULL, 8), /* Emerald Rapids */
	INTEL(0xad, "redwoodcove", NULL, 8), /* Granite Rapids */
	INTEL(0xae, "redwoodcove", NULL, 8),
	INTEL(0x97, "goldencove", "gracemont", 8, ALDER_LAKE),
	INTEL(0x9a, "goldencove", "gracemont", 8, ALDER_LAKE),
	INTEL(0xb7, "goldencove", "gracemont", 8, ALDER_LAKE), /* Raptor Lake */
	INTEL(0xba, "goldencove", "gracemont", 8, ALDER_LAKE),
	INTEL(0xbf, "goldencove", "gracemont", 8, ALDER_LAKE),
	INTEL(0xaa, "redwoodcove", "crestmont", 8), /* Meteor Lake */
	INTEL(0xac, "redwoodcove", "crestmont", 8),
	INTEL(0xb5, "redwoodcove", "crestmont", 8), /* Arrow Lake */
	INTEL(0xc5, "lioncove", "crestmont", 8),
	INTEL(0xc6, "lioncove", "crestmont", 8),
	INTEL(0xbd, "lioncove", "crestmont", 8), /* Lunar Lake */
	INTEL(0xcc, "lioncove", "crestmont", 8), /* Panther Lake */
	INTEL(0x57, "knightslanding"),
	INTEL(0x85, "knightslanding"),
	INTEL(0x37, "silvermont"),
	INTEL(0x4c, "silvermont"),
	INTEL(0x4d, "silvermont"),
	INTEL(0x5c, "goldmont"),
	INTEL(0x5f, "goldmont"),
	INTEL(0x7a, "goldmont"),
	INTEL(0x86, "tremont"),
	INTEL(0x96, "tremont"),
	INTEL(0x9c, "tremont"),
	INTEL(0xbe, "gracemont"),
	INTEL(0xaf, "crestmont"), /* Sierra Forest */
	INTEL(0xb6, "crestmont"),
	INTEL(0xdd, "crestmont"), /* Clearwater Forest */

	AMD(0x17, 0x00, 0x2f, "zen1"),
	AMD(0x17, 0x50, 0x5f, "zen1"),
	AMD(0x17, 0x30, 0xaf, "zen2"),
	AMD(0x19, 0x10, 0x1f, "zen4"),
	AMD(0x19, 0x00, 0x5f, "zen3"),
	AMD(0x19, 0x60, 0xaf, "zen4"),
	AMD(0x1a, 0x00, 0x2f, "zen5"),
	AMD(0x1a, 0x40, 0x4f, "zen5"),
	AMD(0x1a, 0x60, 0x7f, "zen5"),
	AMD(0x1a, 0xd0, 0xd7, "zen5"),
};

/* The first row that matches is the one. */
const struct x86_model *x86_model_of(const struct cpuinfo_x86 *info)
{
	static const struct x86_model unknown;
	const struct x86_model *model;

	for (model = models; model < models + ARRAY_SIZE(models); model++)
		if (model->vendor == info->x86_vendor &&
		    model->family == info->x86 &&
		    model->first <= info->x86_model &&
		    info->x86_model <= model->last)
			return model;
	return &unknown;
}
