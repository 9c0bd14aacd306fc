// SPDX-License-Identifier: GPL-2.0
/* Firmware that does not describe a PMU may trap every access to it. */

#include <linux/acpi.h>
#include <linux/of.h>

#include "pmuv3.h"

/* Each core has a name of its own, and new ones follow these patterns. */
static const char *const compatible_prefixes[] = {
	"arm,armv8-pmuv3",   "arm,c1-",	       "arm,cortex-",
	"arm,neoverse-",     "arm,rainier-",   "brcm,vulcan-",
	"cavium,thunder-",   "nvidia,carmel-", "nvidia,denver-",
	"samsung,mongoose-",
};

static bool names_a_core_pmu(const char *compatible)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(compatible_prefixes); i++)
		if (strstarts(compatible, compatible_prefixes[i]))
			return strstr(compatible, "-pmu");
	return false;
}

static bool device_tree_describes(void)
{
	struct device_node *node;
	const char *compatible;
	int i;

	for_each_node_with_property(node, "compatible") {
		for (i = 0; !of_property_read_string_index(node, "compatible",
							   i, &compatible);
		     i++) {
			if (names_a_core_pmu(compatible) &&
			    of_device_is_available(node)) {
				of_node_put(node);
				return true;
			}
		}
	}
	return false;
}

bool pmuv3_firmware_describes(unsigned int cpu)
{
#ifdef CONFIG_ACPI
	if (!acpi_disabled)
		return acpi_cpu_get_madt_gicc(cpu)->performance_interrupt;
#endif
	return device_tree_describes();
}
