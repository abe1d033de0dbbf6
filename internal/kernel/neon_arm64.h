// Go's assembler lacks most of NEON's arithmetic on four floats, so it is spelt
// out here. Operands are the numbers of vector registers, the destination last.
#define NEON(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))

#define ADD4(m, n, d) NEON(0x4e20d400, m, n, d)
#define SUB4(m, n, d) NEON(0x4ea0d400, m, n, d)
#define MUL4(m, n, d) NEON(0x6e20dc00, m, n, d)
#define DIV4(m, n, d) NEON(0x6e20fc00, m, n, d)
#define MAX4(m, n, d) NEON(0x4e20f400, m, n, d)
#define MIN4(m, n, d) NEON(0x4ea0f400, m, n, d)
#define ROOT4(n, d)   NEON(0x6ea1f800, 0, n, d)
#define MOVE4(n, d)   NEON(0x4ea01c00, n, n, d)
#define ZERO4(d)      NEON(0x4f000400, 0, 0, d)

// FMA4 adds m·n to d, and FMA1 does so with the first float of m alone.
#define FMA4(m, n, d) NEON(0x4e20cc00, m, n, d)
#define FMA1(m, n, d) NEON(0x4f801000, m, n, d)

// PAIRS4 sums the neighbours in n, and then those in m.
#define PAIRS4(m, n, d) NEON(0x6e20d400, m, n, d)

// TOP1 sets the first float of d to the largest in n.
#define TOP1(n, d) NEON(0x6e30f800, 0, n, d)

// CLOSED4 sets all the bits of d where n is at most zero, and else none.
#define CLOSED4(n, d) NEON(0x6ea0d800, 0, n, d)

// EXPONENT4 shifts integers to where a float has its exponent.
#define EXPONENT4(d) NEON(0x4f375400, 0, d, d)

// ZERO32 clears eight vectors from d on.
#define ZERO32(d) \
	ZERO4(d); ZERO4(d+1); ZERO4(d+2); ZERO4(d+3); \
	ZERO4(d+4); ZERO4(d+5); ZERO4(d+6); ZERO4(d+7)

// BYTES loads a count of floats as a count of bytes.
#define BYTES(from, r) MOVD from, r; LSL $2, r

// FILL sets each float of a vector, which is named as both f and v.
#define FILL(value, f, v) FMOVS value, f; VDUP v.S[0], v.S4

// TOTAL sums the vectors d and d+1 into each float of d.
#define TOTAL(d) PAIRS4(d+1, d, d); PAIRS4(d, d, d); PAIRS4(d, d, d)

// EXP_CONSTANTS fills the vectors 17 to 26 for EXP2 and EXP.
#define EXP_CONSTANTS \
	FILL($(-60.0), F17, V17); \
	FILL($(12583039.0), F18, V18); \
	FILL($(1.326472e-3), F19, V19); \
	FILL($(9.671513e-3), F20, V20); \
	FILL($(5.550734e-2), F21, V21); \
	FILL($(0.2402224), F22, V22); \
	FILL($(0.6931470), F23, V23); \
	FILL($(1.0), F24, V24); \
	FILL($(60.0), F25, V25); \
	FILL($(1.4426950408889634), F26, V26)

// HORNER sets d to c + p·x.
#define HORNER(c, p, x, d) MOVE4(c, d); FMA4(p, x, d)

// EXP2 sets x to 2^x in the way of the x86 kernels, whose rounding constant is
// 1.5·2^23 + 127. It overwrites the vectors 6 to 8.
#define EXP2(x) \
	MAX4(17, x, x); ADD4(18, x, 6); SUB4(18, 6, 7); SUB4(7, x, x); \
	HORNER(20, 19, x, 7); HORNER(21, 7, x, 8); HORNER(22, 8, x, 7); \
	HORNER(23, 7, x, 8); HORNER(24, 8, x, 7); \
	EXPONENT4(6); MUL4(6, 7, x)

#define EXP(x) MUL4(26, x, x); MIN4(25, x, x); EXP2(x)
