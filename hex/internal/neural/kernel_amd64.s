//go:build !purego

// The twins of kernel_plain.go. Lists of cells are never empty.

#include "go_asm.h"
#include "textflag.h"

// twice turns 16-bit channels into activations, and once turns them back.
DATA twice<>+0(SB)/8, $0x0604060402000200
DATA twice<>+8(SB)/8, $0x0e0c0e0c0a080a08
GLOBL twice<>(SB), RODATA|NOPTR, $16

DATA once<>+0(SB)/8, $0x8005800480018000
DATA once<>+8(SB)/8, $0x800d800c80098008
GLOBL once<>(SB), RODATA|NOPTR, $16

// func widenAVX2(out *activations, in *planes.Grid, cells int)
TEXT ·widenAVX2(SB), NOSPLIT, $0-24
	MOVQ           out+0(FP), DI
	MOVQ           in+8(FP), SI
	MOVQ           cells+16(FP), CX
	VBROADCASTI128 twice<>(SB), Y1

cell:
	VPMOVZXBW (SI), Y0
	VPSHUFB   Y1, Y0, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $16, SI
	ADDQ      $const_cellBytes, DI
	DECQ      CX
	JNZ       cell
	VZEROUPPER
	RET

// CELL adds one pair of a cell's inputs, times the weights in Y12 and Y13, to
// the cell's 32 sums.
#define CELL(pair, inputs, low, high) \
	VPBROADCASTD (4*pair)(inputs)(BX*1), Y14; \
	VPMADDUBSW   Y12, Y14, Y15;               \
	VPMADDUBSW   Y13, Y14, Y14;               \
	VPADDW       Y15, low, low;               \
	VPADDW       Y14, high, high

#define PAIR(pair) \
	VMOVDQU (64*pair)(SI), Y12;    \
	VMOVDQU (64*pair+32)(SI), Y13; \
	CELL(pair, R8, Y0, Y1);        \
	CELL(pair, R9, Y2, Y3);        \
	CELL(pair, R10, Y4, Y5);       \
	CELL(pair, R11, Y6, Y7);       \
	CELL(pair, R12, Y8, Y9);       \
	CELL(pair, R13, Y10, Y11)

// EACH does something to both halves of the sums of all six cells.
#define EACH(do) \
	do(R8, 0, Y0);   do(R8, 32, Y1);  \
	do(R9, 0, Y2);   do(R9, 32, Y3);  \
	do(R10, 0, Y4);  do(R10, 32, Y5); \
	do(R11, 0, Y6);  do(R11, 32, Y7); \
	do(R12, 0, Y8);  do(R12, 32, Y9); \
	do(R13, 0, Y10); do(R13, 32, Y11)

#define ZERO(cell, half, y) VPXOR y, y, y

#define BIAS(cell, half, y) \
	VPMULHRSW (layer_gain+half)(AX), y, y; \
	VPADDSW   half(BX), y, y

// In these two, BX is the distance from the input tensor to the one written.
#define STREAM(cell, half, y) \
	VPADDSW half(cell)(BX*1), y, y; \
	VMOVDQU y, half(cell)(BX*1)

#define ACTIVATE(cell, half, y) \
	VPMULHRSW (layer_scale+half)(AX), y, y; \
	VPMAXSW   Y12, y, y;                    \
	VPMINSW   Y13, y, y;                    \
	VPSHUFB   Y14, y, y;                    \
	VMOVDQU   y, half(cell)(BX*1)

#define LOCATE(index, cell) \
	MOVLQSX (4*index)(DI), cell; \
	ADDQ    BX, cell

// func convolveAVX2(l *layer, bias *[channels]int16, in, out *activations, sum *stream, cells []int32)
TEXT ·convolveAVX2(SB), NOSPLIT, $0-64
	MOVQ l+0(FP), AX
	MOVQ cells_base+40(FP), DI
	MOVQ cells_len+48(FP), R14

six:
	MOVQ in+16(FP), BX
	LOCATE(0, R8)
	LOCATE(1, R9)
	LOCATE(2, R10)
	LOCATE(3, R11)
	LOCATE(4, R12)
	LOCATE(5, R13)
	EACH(ZERO)
	MOVQ layer_weights(AX), SI
	MOVQ layer_steps(AX), DX
	MOVQ (layer_steps+8)(AX), CX

	PCALIGN $32
step:
	MOVQ (DX), BX
	PAIR(0)
	PAIR(1)
	PAIR(2)
	PAIR(3)
	PAIR(4)
	PAIR(5)
	PAIR(6)
	PAIR(7)
	ADDQ $512, SI
	ADDQ $8, DX
	DECQ CX
	JNZ  step

	MOVQ  bias+8(FP), BX
	EACH(BIAS)
	MOVQ  sum+32(FP), BX
	TESTQ BX, BX
	JZ    activate
	SUBQ  in+16(FP), BX
	EACH(STREAM)

activate:
	MOVQ           out+24(FP), BX
	SUBQ           in+16(FP), BX
	VPXOR          Y12, Y12, Y12
	VPCMPEQW       Y13, Y13, Y13
	VPSRLW         $9, Y13, Y13  // 127
	VBROADCASTI128 twice<>(SB), Y14
	EACH(ACTIVATE)
	ADDQ           $(4*const_cellsAtOnce), DI
	SUBQ           $const_cellsAtOnce, R14
	JG             six
	VZEROUPPER
	RET

// NEXT loads the next cell's channels into Y0 and Y1, given once in Y15.
#define NEXT \
	MOVLQSX (DX), BX;          \
	ADDQ    $4, DX;            \
	VMOVDQU (SI)(BX*1), Y0;    \
	VMOVDQU 32(SI)(BX*1), Y1;  \
	VPSHUFB Y15, Y0, Y0;       \
	VPSHUFB Y15, Y1, Y1

// func poolAVX2(out *summary, in *activations, cells []int32)
TEXT ·poolAVX2(SB), NOSPLIT, $0-40
	MOVQ           out+0(FP), DI
	MOVQ           in+8(FP), SI
	MOVQ           cells_base+16(FP), DX
	MOVQ           cells_len+24(FP), CX
	VBROADCASTI128 once<>(SB), Y15
	VPXOR          Y2, Y2, Y2
	VPXOR          Y3, Y3, Y3
	VPXOR          Y4, Y4, Y4
	VPXOR          Y5, Y5, Y5

cell:
	NEXT
	VPADDW  Y0, Y2, Y2
	VPADDW  Y1, Y3, Y3
	VPMAXSW Y0, Y4, Y4
	VPMAXSW Y1, Y5, Y5
	DECQ    CX
	JNZ     cell
	VMOVDQU Y2, (DI)
	VMOVDQU Y3, 32(DI)
	VMOVDQU Y4, 64(DI)
	VMOVDQU Y5, 96(DI)
	VZEROUPPER
	RET

// func projectAVX2(out *[128]int32, weights *[channels]int16, in *activations, cells []int32)
TEXT ·projectAVX2(SB), NOSPLIT, $0-48
	MOVQ           out+0(FP), DI
	MOVQ           weights+8(FP), AX
	MOVQ           in+16(FP), SI
	MOVQ           cells_base+24(FP), DX
	MOVQ           cells_len+32(FP), CX
	VBROADCASTI128 once<>(SB), Y15

cell:
	NEXT
	VPMADDWD     (AX), Y0, Y0
	VPMADDWD     32(AX), Y1, Y1
	VPADDD       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, (DI)
	ADDQ         $4, DI
	DECQ         CX
	JNZ          cell
	VZEROUPPER
	RET

#define PRODUCT(offset, y) \
	VMULPS offset(AX), Y4, Y5; \
	VADDPS Y5, y, y

// func multiplyAVX2(out *[hidden]float32, weights *[pooled][hidden]float32, in *[pooled]float32)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-24
	MOVQ    out+0(FP), DI
	MOVQ    weights+8(FP), AX
	MOVQ    in+16(FP), SI
	MOVQ    $const_pooled, CX
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3

input:
	VBROADCASTSS (SI), Y4
	PRODUCT(0, Y0)
	PRODUCT(32, Y1)
	PRODUCT(64, Y2)
	PRODUCT(96, Y3)
	ADDQ         $4, SI
	ADDQ         $128, AX
	DECQ         CX
	JNZ          input
	VMOVUPS      Y0, (DI)
	VMOVUPS      Y1, 32(DI)
	VMOVUPS      Y2, 64(DI)
	VMOVUPS      Y3, 96(DI)
	VZEROUPPER
	RET

#define MULTIPLY_ADD(cell, half, y) \
	VPMADDUBSW Y12, Y13, Y14; \
	VPADDW     Y14, y, y

// func peakAVX2(rounds int)
TEXT ·peakAVX2(SB), NOSPLIT, $0-8
	MOVQ rounds+0(FP), CX

	PCALIGN $32
round:
	EACH(MULTIPLY_ADD)
	DECQ CX
	JNZ  round
	VZEROUPPER
	RET
