#include "textflag.h"
#include "neon_arm64.h"

// An element of eight lanes takes two vectors.

// POWER sets x to 2^((x − top)·scale).
#define POWER(top, x) SUB4(top, x, x); MUL4(16, x, x); EXP2(x)

TEXT ·softmaxNEON(SB), NOSPLIT, $0-52
	MOVD  s_base+0(FP), R0
	MOVD  rows+24(FP), R1
	BYTES(cols+32(FP), R2)
	BYTES(stride+40(FP), R3)
	FILL(scale+48(FP), F16, V16)
	EXP_CONSTANTS
	MUL4(26, 16, 16)

row:
	ADD  R2, R0, R5
	VLD1 (R0), [V2.S4, V3.S4]
	MOVD R0, R4

top:
	VLD1.P 32(R4), [V0.S4, V1.S4]
	MAX4(0, 2, 2); MAX4(1, 3, 3)
	CMP    R5, R4
	BLO    top

	ZERO4(4); ZERO4(5)
	MOVD R0, R4

powers:
	VLD1   (R4), [V0.S4, V1.S4]
	POWER(2, 0); POWER(3, 1)
	ADD4(0, 4, 4); ADD4(1, 5, 5)
	VST1.P [V0.S4, V1.S4], 32(R4)
	CMP    R5, R4
	BLO    powers

	DIV4(4, 24, 4); DIV4(5, 24, 5)
	MOVD R0, R4

shares:
	VLD1   (R4), [V0.S4, V1.S4]
	MUL4(4, 0, 0); MUL4(5, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R4)
	CMP    R5, R4
	BLO    shares

	ADD  R3, R0
	SUB  $1, R1
	CBNZ R1, row
	RET

TEXT ·softmaxBackwardNEON(SB), NOSPLIT, $0-76
	MOVD d_base+0(FP), R0
	MOVD p_base+24(FP), R1
	MOVD rows+48(FP), R2
	BYTES(cols+56(FP), R3)
	BYTES(stride+64(FP), R4)
	FILL(scale+72(FP), F16, V16)

row:
	ADD  R3, R0, R7
	MOVD R0, R5
	MOVD R1, R6
	ZERO4(4); ZERO4(5)

mean:
	VLD1.P 32(R5), [V0.S4, V1.S4]
	VLD1.P 32(R6), [V2.S4, V3.S4]
	FMA4(0, 2, 4); FMA4(1, 3, 5)
	CMP    R7, R5
	BLO    mean

	MOVD R0, R5
	MOVD R1, R6

gradient:
	VLD1   (R5), [V0.S4, V1.S4]
	VLD1.P 32(R6), [V2.S4, V3.S4]
	SUB4(4, 0, 0); MUL4(16, 0, 0); MUL4(2, 0, 0)
	SUB4(5, 1, 1); MUL4(16, 1, 1); MUL4(3, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R5)
	CMP    R7, R5
	BLO    gradient

	ADD  R4, R0
	ADD  R4, R1
	SUB  $1, R2
	CBNZ R2, row
	RET

TEXT ·addOuterNEON(SB), NOSPLIT, $0-56
	MOVD s_base+0(FP), R0
	MOVD weights_base+24(FP), R1
	MOVD weights_len+32(FP), R2
	MOVD lanes+48(FP), R3
	VLD1 (R3), [V4.S4, V5.S4]

element:
	FMOVS.P 4(R1), F2
	VLD1    (R0), [V0.S4, V1.S4]
	FMA1(2, 4, 0); FMA1(2, 5, 1)
	VST1.P  [V0.S4, V1.S4], 32(R0)
	SUB     $1, R2
	CBNZ    R2, element
	RET

TEXT ·sumOuterNEON(SB), NOSPLIT, $0-56
	MOVD lanes+0(FP), R3
	MOVD s_base+8(FP), R0
	MOVD weights_base+32(FP), R1
	MOVD weights_len+40(FP), R2
	VLD1 (R3), [V4.S4, V5.S4]

element:
	FMOVS.P 4(R1), F2
	VLD1.P  32(R0), [V0.S4, V1.S4]
	FMA1(2, 0, 4); FMA1(2, 1, 5)
	SUB     $1, R2
	CBNZ    R2, element
	VST1    [V4.S4, V5.S4], (R3)
	RET
