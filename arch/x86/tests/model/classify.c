// SPDX-License-Identifier: GPL-2.0
/* Decode as much of an x86 instruction as the tallies need. */
#include "qemu/osdep.h"
#include "cpu.h"
#include "exec/cpu_ldst.h"
#include "lab/tally.h"

#define MOST_BYTES 15

/* An opcode's upper byte is its map. */
#define MAP_0F 0x100
#define MAP_0F38 0x200

/* In the order in which VEX encodes them. */
enum prefix { NO_PREFIX, PREFIX_66, PREFIX_F3, PREFIX_F2 };

struct decoded {
	unsigned int opcode, modrm;
	enum prefix prefix;
	bool vex_256, vex_w;
};

static const uint8_t *skip_prefixes(const uint8_t *byte, bool is_64_bit,
				    enum prefix *prefix)
{
	for (;; byte++) {
		switch (*byte) {
		case 0x66:
			*prefix = MAX(*prefix, PREFIX_66);
			break;
		case 0xf2:
			*prefix = PREFIX_F2;
			break;
		case 0xf3:
			*prefix = PREFIX_F3;
			break;
		case 0x26:
		case 0x2e:
		case 0x36:
		case 0x3e:
		case 0x64:
		case 0x65:
		case 0x67:
		case 0xf0:
			break;
		default:
			if (!is_64_bit || (*byte & 0xf0) != 0x40)
				return byte;
		}
	}
}

static struct decoded decode(const uint8_t *byte, bool is_64_bit)
{
	struct decoded out = {};
	unsigned int map = 0;

	byte = skip_prefixes(byte, is_64_bit, &out.prefix);
	if ((*byte == 0xc4 || *byte == 0xc5) && (is_64_bit || byte[1] >= 0xc0)) {
		bool is_long = *byte++ == 0xc4;

		map = is_long ? (*byte++ & 0x1f) << 8 : MAP_0F;
		out.vex_w = is_long && *byte & 0x80;
		out.vex_256 = *byte & 4;
		out.prefix = *byte++ & 3;
	} else if (*byte == 0x0f) {
		map = MAP_0F;
		byte++;
	}
	out.opcode = map | byte[0];
	out.modrm = byte[1];
	return out;
}

static bool branches(const struct decoded *code)
{
	unsigned int operation = extract32(code->modrm, 3, 3);

	switch (code->opcode) {
	case 0x70 ... 0x7f: /* jcc */
	case MAP_0F + 0x80 ... MAP_0F + 0x8f:
	case 0xe0 ... 0xe3: /* loop, jrcxz */
	case 0xe8 ... 0xeb: /* call, jmp */
	case 0x9a:
	case 0xc2 ... 0xc3: /* ret */
	case 0xca ... 0xcd: /* lret, int */
	case 0xcf: /* iret */
	case MAP_0F + 0x05: /* syscall */
	case MAP_0F + 0x07: /* sysret */
	case MAP_0F + 0x34 ... MAP_0F + 0x35: /* sysenter, sysexit */
		return true;
	}
	return code->opcode == 0xff && operation >= 2 && operation <= 5;
}

static bool traps(const struct decoded *code, bool is_kernel)
{
	switch (code->opcode) {
	case 0xcc ... 0xcd: /* int */
		return true;
	case 0x90: /* pause */
		return code->prefix == PREFIX_F3;
	case 0xf4: /* hlt */
		return is_kernel;
	}
	return false;
}

static bool repeats(const struct decoded *code)
{
	switch (code->opcode) {
	case 0x6c ... 0x6f: /* ins, outs */
	case 0xa4 ... 0xa7: /* movs, cmps */
	case 0xaa ... 0xaf: /* stos, lods, scas */
		return code->prefix >= PREFIX_F3;
	}
	return false;
}

static bool is_fp(const struct decoded *code, struct lab_fp *fp)
{
	bool is_double = code->prefix == PREFIX_66 || code->prefix == PREFIX_F2;
	bool is_scalar = code->prefix >= PREFIX_F3;

	switch (code->opcode) {
	case MAP_0F + 0x7c ... MAP_0F + 0x7d: /* hadd, hsub */
	case MAP_0F + 0xd0: /* addsub */
		is_double = code->prefix == PREFIX_66;
		is_scalar = false;
		fp->operation = LAB_ADD;
		break;
	case MAP_0F + 0x58: /* add */
	case MAP_0F + 0x5c ... MAP_0F + 0x5d: /* sub, min */
	case MAP_0F + 0x5f: /* max */
		fp->operation = LAB_ADD;
		break;
	case MAP_0F + 0x59:
		fp->operation = LAB_MULTIPLY;
		break;
	case MAP_0F + 0x51 ... MAP_0F + 0x53: /* sqrt, rsqrt, rcp */
	case MAP_0F + 0x5e: /* div */
		fp->operation = LAB_DIVIDE;
		break;
	case MAP_0F38 + 0x96 ... MAP_0F38 + 0x9f:
	case MAP_0F38 + 0xa6 ... MAP_0F38 + 0xaf:
	case MAP_0F38 + 0xb6 ... MAP_0F38 + 0xbf:
		is_double = code->vex_w;
		is_scalar = (code->opcode & 9) == 9;
		fp->operation = LAB_FUSED;
		break;
	default:
		return false;
	}
	fp->precision = is_double ? LAB_DOUBLE : LAB_SINGLE;
	fp->shape = is_scalar ? LAB_SCALAR : LAB_128_BITS + code->vex_256;
	return true;
}

void lab_arch_classify(CPUState *cpu, uint64_t pc, unsigned int length,
		       struct lab_instruction *instruction)
{
	CPUX86State *env = cpu->env_ptr;
	/* Zeros end the decoding of an instruction that was cut short. */
	uint8_t bytes[2 * MOST_BYTES] = {};
	struct decoded code;

	for (int i = 0; i < MIN(length, MOST_BYTES); i++)
		bytes[i] = cpu_ldub_code(env, pc + i);
	code = decode(bytes, env->hflags & HF_CS64_MASK);
	instruction->branches = branches(&code);
	instruction->traps = traps(&code, lab_arch_level(cpu) == LAB_KERNEL);
	instruction->repeats = repeats(&code);
	instruction->is_fp = is_fp(&code, &instruction->fp);
}

bool lab_arch_is_single_step(CPUState *cpu, const char *helper)
{
	return !strcmp(helper, "single_step");
}
