#include "textflag.h"
#include "neon_arm64.h"

// ADD_MULTIPLE adds R2 floats at R1, times the vectors 4 and 5, to those at R0.
#define ADD_MULTIPLE \
element: \
	VLD1   (R0), [V0.S4, V1.S4]; \
	VLD1.P 32(R1), [V2.S4, V3.S4]; \
	FMA4(2, 4, 0); FMA4(3, 5, 1); \
	VST1.P [V0.S4, V1.S4], 32(R0); \
	SUB    $8, R2; \
	CBNZ   R2, element

TEXT ·addScaledNEON(SB), NOSPLIT, $0-28
	MOVD y+0(FP), R0
	MOVD x+8(FP), R1
	MOVD count+16(FP), R2
	FILL(factor+24(FP), F4, V4)
	MOVE4(4, 5)
	ADD_MULTIPLE
	RET

TEXT ·addLanesNEON(SB), NOSPLIT, $0-32
	MOVD y+0(FP), R0
	MOVD x+8(FP), R1
	MOVD count+16(FP), R2
	MOVD lanes+24(FP), R3
	VLD1 (R3), [V4.S4, V5.S4]
	ADD_MULTIPLE
	RET

// PRODUCTS sums those of R2 floats at R0 and R1 into the vectors 4 and 5.
#define PRODUCTS \
	ZERO4(4); ZERO4(5); \
element: \
	VLD1.P 32(R0), [V0.S4, V1.S4]; \
	VLD1.P 32(R1), [V2.S4, V3.S4]; \
	FMA4(0, 2, 4); FMA4(1, 3, 5); \
	SUB    $8, R2; \
	CBNZ   R2, element

TEXT ·dotLanesNEON(SB), NOSPLIT, $0-32
	MOVD lanes+0(FP), R3
	MOVD x+8(FP), R0
	MOVD y+16(FP), R1
	MOVD count+24(FP), R2
	PRODUCTS
	VST1 [V4.S4, V5.S4], (R3)
	RET

TEXT ·dotNEON(SB), NOSPLIT, $0-28
	MOVD  x+0(FP), R0
	MOVD  y+8(FP), R1
	MOVD  count+16(FP), R2
	PRODUCTS
	TOTAL(4)
	FMOVS F4, ret+24(FP)
	RET

// The last vector of distances may overlap the one before.
TEXT ·distancesNEON(SB), NOSPLIT, $0-80
	MOVD out_base+0(FP), R0
	MOVD xs_base+24(FP), R1
	MOVD ys_base+48(FP), R2
	BYTES(out_len+8(FP), R3)
	FILL(x+72(FP), F4, V4)
	FILL(y+76(FP), F5, V5)
	SUB  $16, R3
	MOVD $0, R4

vector:
	CMP  R3, R4
	CSEL LO, R4, R3, R4
	ADD  R4, R0, R5; ADD R4, R1, R6; ADD R4, R2, R7
	VLD1 (R6), [V0.S4]
	VLD1 (R7), [V1.S4]
	SUB4(4, 0, 0); SUB4(5, 1, 1); MUL4(0, 0, 0); FMA4(1, 1, 0); ROOT4(0, 0)
	VST1 [V0.S4], (R5)
	ADD  $16, R4
	BLO  vector
	RET

// TANH sets x to 1 − 2/(exp(2x) + 1).
#define TANH(x) \
	ADD4(x, x, x); EXP(x); ADD4(24, x, x); DIV4(x, 24, x); ADD4(x, x, x); SUB4(x, 24, x)

TEXT ·logitsNEON(SB), NOSPLIT, $0-44
	MOVD x+0(FP), R0
	MOVD logs+8(FP), R1
	MOVD odds+16(FP), R2
	BYTES(count+24(FP), R3)
	FILL(clip+32(FP), F16, V16)
	EXP_CONSTANTS
	ADD  R3, R1, R4
	MOVD R1, R5
	FILL($(-1e30), F4, V4)
	MOVE4(4, 2); MOVE4(4, 3)

squash:
	MAX4(2, 4, 4); MAX4(3, 4, 4)
	VLD1   (R0), [V0.S4, V1.S4]
	TANH(0); TANH(1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	MUL4(16, 0, 2); MUL4(16, 1, 3)
	VST1.P [V2.S4, V3.S4], 32(R5)
	CMP    R4, R5
	BLO    squash

	// The last logits take the mask of the padding, which waits in odds.
	ADD  R3, R2, R6
	SUB  $32, R6
	SUB  $32, R5
	VLD1 (R6), [V0.S4, V1.S4]
	ADD4(0, 2, 2); ADD4(1, 3, 3)
	VST1 [V2.S4, V3.S4], (R5)
	MAX4(2, 4, 4); MAX4(3, 4, 4); TOP1(4, 4)
	VDUP V4.S[0], V4.S4
	ZERO4(2); ZERO4(3)

powers:
	VLD1   (R1), [V0.S4, V1.S4]
	SUB4(4, 0, 0); SUB4(4, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R1)
	EXP(0); EXP(1)
	VST1.P [V0.S4, V1.S4], 32(R2)
	ADD4(0, 2, 2); ADD4(1, 3, 3)
	CMP    R4, R1
	BLO    powers

	TOTAL(2)
	FMOVS F2, ret+40(FP)
	RET

TEXT ·moveVectorsNEON(SB), NOSPLIT, $0-104
	MOVD dst_base+0(FP), R0
	MOVD src_base+24(FP), R1
	MOVD outer+48(FP), R2
	BYTES(dstOuter+72(FP), R3)
	BYTES(dstInner+80(FP), R4)
	BYTES(srcOuter+88(FP), R5)
	BYTES(srcInner+96(FP), R6)

outer:
	MOVD inner+56(FP), R7
	MOVD R0, R8
	MOVD R1, R9

inner:
	MOVD run+64(FP), R10
	MOVD R8, R11
	MOVD R9, R12

element:
	VLD1.P 32(R12), [V0.S4, V1.S4]
	VST1.P [V0.S4, V1.S4], 32(R11)
	SUB    $8, R10
	CBNZ   R10, element

	ADD  R4, R8
	ADD  R6, R9
	SUB  $1, R7
	CBNZ R7, inner

	ADD  R3, R0
	ADD  R5, R1
	SUB  $1, R2
	CBNZ R2, outer
	RET
