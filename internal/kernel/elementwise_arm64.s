#include "textflag.h"
#include "neon_arm64.h"

// The body of a rowFunc stands between BEGIN_ROWS and END_ROWS. It finds its
// operands at R0 to R5, and moves each that it uses on by eight floats.

// OPERAND loads a pointer, and the floats from the end of a row to the next.
#define OPERAND(data, stride, pointer, gap) \
	MOVD data, pointer; MOVD stride, gap; SUB R13, gap

#define BEGIN_ROWS \
	MOVD rows+96(FP), R12; \
	MOVD cols+104(FP), R13; \
	OPERAND(data_0+0(FP), strides_0+48(FP), R0, R6); \
	OPERAND(data_1+8(FP), strides_1+56(FP), R1, R7); \
	OPERAND(data_2+16(FP), strides_2+64(FP), R2, R8); \
	OPERAND(data_3+24(FP), strides_3+72(FP), R3, R9); \
	OPERAND(data_4+32(FP), strides_4+80(FP), R4, R10); \
	OPERAND(data_5+40(FP), strides_5+88(FP), R5, R11); \
row: \
	MOVD R13, R14; \
element:

#define END_ROWS \
	SUB  $8, R14; \
	CBNZ R14, element; \
	ADD  R6<<2, R0; ADD R7<<2, R1; ADD R8<<2, R2; \
	ADD  R9<<2, R3; ADD R10<<2, R4; ADD R11<<2, R5; \
	SUB  $1, R12; \
	CBNZ R12, row

TEXT ·addNEON(SB), NOSPLIT, $0-116
	BEGIN_ROWS
	VLD1   (R0), [V0.S4, V1.S4]
	VLD1.P 32(R1), [V2.S4, V3.S4]
	ADD4(2, 0, 0); ADD4(3, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	END_ROWS
	RET

TEXT ·affineNEON(SB), NOSPLIT, $0-116
	BEGIN_ROWS
	VLD1.P 32(R1), [V2.S4, V3.S4]
	VLD1.P 32(R2), [V4.S4, V5.S4]
	VLD1.P 32(R3), [V6.S4, V7.S4]
	VLD1.P 32(R4), [V8.S4, V9.S4]
	VLD1.P 32(R5), [V0.S4, V1.S4]
	FMA4(6, 8, 0); FMA4(7, 9, 1); FMA4(2, 4, 0); FMA4(3, 5, 1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	END_ROWS
	RET

TEXT ·momentsNEON(SB), NOSPLIT, $0-116
	BEGIN_ROWS
	VLD1   (R0), [V0.S4, V1.S4]
	VLD1   (R1), [V2.S4, V3.S4]
	VLD1.P 32(R2), [V4.S4, V5.S4]
	VLD1.P 32(R3), [V6.S4, V7.S4]
	VLD1.P 32(R4), [V8.S4, V9.S4]
	VLD1.P 32(R5), [V10.S4, V11.S4]
	SUB4(6, 4, 4); SUB4(7, 5, 5); SUB4(10, 8, 8); SUB4(11, 9, 9)
	ADD4(4, 0, 0); ADD4(5, 1, 1); FMA4(4, 8, 2); FMA4(5, 9, 3)
	VST1.P [V0.S4, V1.S4], 32(R0)
	VST1.P [V2.S4, V3.S4], 32(R1)
	END_ROWS
	RET

TEXT ·gateNEON(SB), NOSPLIT, $0-116
	FILL(scalar+112(FP), F16, V16)
	BEGIN_ROWS
	VLD1   (R0), [V0.S4, V1.S4]
	VLD1.P 32(R1), [V2.S4, V3.S4]
	CLOSED4(2, 2); CLOSED4(3, 3); MUL4(16, 0, 4); MUL4(16, 1, 5)
	VBIT   V2.B16, V4.B16, V0.B16
	VBIT   V3.B16, V5.B16, V1.B16
	VST1.P [V0.S4, V1.S4], 32(R0)
	END_ROWS
	RET

TEXT ·expNEON(SB), NOSPLIT, $0-116
	EXP_CONSTANTS
	BEGIN_ROWS
	VLD1.P 32(R1), [V0.S4, V1.S4]
	EXP(0); EXP(1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	END_ROWS
	RET
