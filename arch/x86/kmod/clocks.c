// SPDX-License-Identifier: GPL-2.0
/* TSC, APERF and MPERF. The kernel relies on them, so they are only read. */

#include <asm/cpufeature.h>
#include <asm/msr.h>
#include <asm/tsc.h>

#include "x86.h"

static int clocks_encode(const struct rawpmu_set *set,
			 struct rawpmu_counter *counter,
			 struct rawpmu_refusal *why)
{
	bool aperf = counter->index == X86_CLOCK_APERF;

	if (counter->config != counter->index)
		return rawpmu_refuse(why, -EINVAL,
				     "a clock's event is its counter's number");
	counter->wrap = U64_MAX;
	if (counter->index == X86_CLOCK_TSC)
		counter->selector = X86_SELECT_TSC;
	else if (set->pmu->user_readable & BIT_ULL(counter->index))
		counter->selector = X86_SELECT_RDPRU |
				    (aperf ? RDPRU_APERF : RDPRU_MPERF);
	counter->control = aperf ? APERF_MSR : MPERF_MSR;
	return 0;
}

static void clocks_read(const struct rawpmu_set *set, u64 *values)
{
	const struct rawpmu_counter *counter;

	rawpmu_for_each_counter_in(counter, set) {
		if (counter->selector & X86_SELECT_TSC)
			*values++ = rdtsc_ordered();
		else if (counter->selector & X86_SELECT_RDPRU)
			*values++ = rdpru_get(counter->selector);
		else
			*values++ = msr_get(counter->control);
	}
}

static const struct rawpmu_ops clocks_ops = {
	.encode = clocks_encode,
	.read = clocks_read,
};

bool clocks_describe(struct x86_core *core, const struct x86_model *model)
{
	struct rawpmu_pmu *pmu = &core->pmu;

	strscpy(pmu->name, "msr", sizeof(pmu->name));
	pmu->ops = &clocks_ops;
	pmu->design = "msr";
	pmu->width = 64;
	pmu->config_mask = GENMASK_ULL(1, 0);
	pmu->idle_selector = X86_SELECT_TSC;
	pmu->counters = BIT_ULL(X86_CLOCK_TSC);
	pmu->user_readable = pmu->counters;
	/* Some hypervisors list these and give zeros. */
	if (boot_cpu_has(X86_FEATURE_APERFMPERF) && msr_get(APERF_MSR) &&
	    msr_get(MPERF_MSR)) {
		pmu->counters |= BIT_ULL(X86_CLOCK_APERF) |
				 BIT_ULL(X86_CLOCK_MPERF);
		if (boot_cpu_has(X86_FEATURE_RDPRU))
			pmu->user_readable = pmu->counters;
	}
	return boot_cpu_has(X86_FEATURE_TSC);
}
