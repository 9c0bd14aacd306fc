// SPDX-License-Identifier: GPL-2.0
/* The instructions that reach the PMU: RDMSR, WRMSR, RDPMC, RDPRU, CPUID. */
#include "qemu/osdep.h"
#include "cpu.h"
#include "exec/exec-all.h"
#include "exec/helper-proto.h"
#include "tcg/helper-tcg.h"
#include "lab/x86/hooks.h"
#include "lab/x86/x86.h"

#define MSR_MPERF 0xe7
#define MSR_APERF 0xe8

/* The subleaf is an enum lab_access. */
#define TALLY_LEAF 0x4c414200
#define TALLY_SIGNATURE 0x4c414221

#define UNTALLIED LAB_ACCESS_KINDS

/* QEMU reads an unknown MSR as zero. In these ranges it faults instead. */
static const struct range {
	uint32_t first, last;
	enum lab_access read;
} ranges[] = {
	{ 0x0c1, 0x0cc },
	{ MSR_MPERF, MSR_APERF, LAB_FREE_RUNNING_READS },
	{ 0x186, 0x197 },
	{ 0x1a6, 0x1a7 },
	{ 0x1d9, 0x1d9, UNTALLIED },
	{ 0x309, 0x318 },
	{ 0x329, 0x329 },
	{ 0x345, 0x345 },
	{ 0x38d, 0x392 },
	{ 0x3f6, 0x3f7 },
	{ 0x4c1, 0x4cf },
	{ 0x1328, 0x1329 },
	{ 0x1900, 0x19ff },
	{ 0xc00000e7, 0xc00000e9, LAB_FREE_RUNNING_READS },
	{ 0xc0000300, 0xc0000303 },
	{ 0xc0010000, 0xc0010007 },
	{ 0xc0010015, 0xc0010015, UNTALLIED },
	{ 0xc0010200, 0xc001022f },
};

struct x86_register x86_constant(uint64_t value)
{
	return (struct x86_register){ true, X86_READ_ONLY, value };
}

struct x86_register x86_control(uint64_t *stored, uint64_t valid,
				enum x86_write write)
{
	bool is_command = write == X86_SET_BITS || write == X86_CLEAR_BITS;

	return (struct x86_register){ true, write, is_command ? 0 : *stored,
				      stored, valid };
}

struct x86_register x86_counter(struct x86_pmu *pmu, int index,
				enum x86_write write)
{
	struct lab_counter *counter = &pmu->lab.counter[index];

	return x86_control(&counter->value, counter->width_mask, write);
}

static const struct range *find_range(uint32_t msr)
{
	for (int i = 0; i < ARRAY_SIZE(ranges); i++)
		if (msr >= ranges[i].first && msr <= ranges[i].last)
			return &ranges[i];
	return NULL;
}

static struct x86_register find_msr(struct x86_pmu *pmu,
				    const struct range *range, uint32_t msr)
{
	lab_pmu_sync(&pmu->lab);
	if (lab_faults.no_pmu.on && range->read != UNTALLIED)
		return X86_ABSENT;
	if (msr == MSR_MPERF || msr == MSR_APERF)
		return x86_counter(pmu, X86_MPERF + msr - MSR_MPERF, X86_STORE);
	return pmu->model->vendor->msr(pmu, msr);
}

static void put_edx_eax(CPUX86State *env, uint64_t value)
{
	env->regs[R_EAX] = (uint32_t)value;
	env->regs[R_EDX] = value >> 32;
}

static void read_register(CPUState *cpu, struct x86_register reg,
			  enum lab_access kind, uintptr_t host_pc)
{
	if (!reg.exists)
		raise_exception_ra(cpu->env_ptr, EXCP0D_GPF, host_pc);
	if (kind != UNTALLIED)
		lab_pmu_of(cpu)->accesses[kind]++;
	put_edx_eax(cpu->env_ptr, reg.reads);
}

bool lab_x86_rdmsr(CPUState *cpu, uintptr_t host_pc)
{
	const CPUX86State *env = cpu->env_ptr;
	uint32_t msr = env->regs[R_ECX];
	const struct range *range = find_range(msr);

	if (range)
		read_register(cpu, find_msr(x86_pmu_of(cpu), range, msr),
			      range->read, host_pc);
	return range;
}

bool lab_x86_wrmsr(CPUState *cpu, uintptr_t host_pc)
{
	struct x86_pmu *pmu = x86_pmu_of(cpu);
	CPUX86State *env = cpu->env_ptr;
	uint64_t value = deposit64(env->regs[R_EAX], 32, 32, env->regs[R_EDX]);
	const struct range *range = find_range(env->regs[R_ECX]);
	struct x86_register reg;

	if (!range)
		return false;
	reg = find_msr(pmu, range, env->regs[R_ECX]);
	if (reg.write == X86_SIGN_EXTEND)
		value = (int32_t)value & reg.valid;
	if (reg.write == X86_TRUNCATE)
		value &= reg.valid;
	if (!reg.exists || reg.write == X86_READ_ONLY || value & ~reg.valid)
		raise_exception_ra(env, EXCP0D_GPF, host_pc);
	if (range->read != UNTALLIED)
		pmu->lab.accesses[LAB_REGISTER_WRITES]++;
	if (lab_faults.ignore_writes.on)
		return true;
	lab_store(reg.stored, (enum lab_write)reg.write, value);
	if (reg.written)
		reg.written(pmu);
	pmu->model->vendor->configure(pmu);
	return true;
}

/* QEMU has already checked CR4.PCE. */
void lab_x86_rdpmc(CPUState *cpu, uintptr_t host_pc)
{
	struct x86_pmu *pmu = x86_pmu_of(cpu);
	const CPUX86State *env = cpu->env_ptr;
	struct x86_register reg = X86_ABSENT;

	lab_pmu_sync(&pmu->lab);
	if (!lab_faults.no_pmu.on)
		reg = pmu->model->vendor->rdpmc(pmu, env->regs[R_ECX]);
	read_register(cpu, reg, LAB_DIRECT_READS, host_pc);
}

void helper_rdpru(CPUX86State *env)
{
	struct x86_pmu *pmu = x86_pmu_of(env_cpu(env));
	uint32_t which = env->regs[R_ECX];
	bool is_valid = which <= X86_APERF - X86_MPERF;

	if (pmu->model->vendor != &x86_amd || lab_faults.no_pmu.on ||
	    (env->cr[4] & CR4_TSD_MASK && env->hflags & HF_CPL_MASK))
		raise_exception_ra(env, EXCP06_ILLOP, GETPC());
	lab_pmu_sync(&pmu->lab);
	pmu->lab.accesses[LAB_FREE_RUNNING_READS]++;
	put_edx_eax(env,
		    is_valid ? pmu->lab.counter[X86_MPERF + which].value : 0);
	env->cc_src = is_valid ? CC_C : 0;
}

static void describe(struct x86_pmu *pmu, uint32_t leaf, uint32_t subleaf,
		     struct x86_cpuid *out)
{
	if (leaf == TALLY_LEAF && subleaf < LAB_ACCESS_KINDS) {
		uint64_t tally = pmu->lab.accesses[subleaf];

		*out = (struct x86_cpuid){ tally, TALLY_SIGNATURE, 0,
					   tally >> 32 };
	}
	if (leaf == 1 && (lab_faults.no_pmu.on || lab_faults.ignore_writes.on))
		out->ecx |= CPUID_EXT_HYPERVISOR;
	if (leaf == 0x80000007)
		out->edx |= CPUID_APM_INVTSC;
	if (lab_faults.no_pmu.on)
		return;
	if (leaf == 6)
		out->ecx |= BIT(0); /* APERF and MPERF */
	pmu->model->vendor->cpuid(pmu, leaf, subleaf, out);
}

void lab_x86_cpuid(CPUState *cpu, uint32_t leaf, uint32_t subleaf)
{
	target_ulong *regs = X86_CPU(cpu)->env.regs;
	struct x86_cpuid out = { regs[R_EAX], regs[R_EBX], regs[R_ECX],
				 regs[R_EDX] };

	describe(x86_pmu_of(cpu), leaf, subleaf, &out);
	regs[R_EAX] = out.eax;
	regs[R_EBX] = out.ebx;
	regs[R_ECX] = out.ecx;
	regs[R_EDX] = out.edx;
}
