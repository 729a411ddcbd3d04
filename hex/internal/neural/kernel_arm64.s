//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// The convolutions keep these in registers:
//
//	R0  the job        R4  the step's chunk               R7     the stream
//	R1  the slab       R5  from a cell to its inputs,     R8-13  the cells
//	R2  the tile           and later to its outputs       R14    the job's offsets
//	R3  the next step  R6  the slab's weights             R15    the job's inputs
//
// A cell's 16 sums are in four vectors from V(4*cell), in the order of a quad.

#define START \
	MOVD slab_weights(R1), R6;                  \
	MOVD (job_layout+layout_tiles)(R0), R2;     \
	ADD  $(job_layout+layout_offsets), R0, R14; \
	MOVD job_in(R0), R15;                       \
	MOVD job_stream(R0), R7

#define FIRST_STEP \
	MOVW tile_edge(R2), R3; \
	ADD  R3<<3, R1, R3;     \
	MOVD slab_steps(R3), R3

// TAKE_STEP leaves the step's flags in R19.
#define TAKE_STEP \
	MOVBU step_inputs(R3), R5;  \
	MOVHU step_weights(R3), R4; \
	MOVBU step_ends(R3), R19;   \
	MOVW  (R14)(R5<<2), R5;     \
	ADD   R6, R4;               \
	ADD   $step__size, R3

#define ONE(do)  do(0)
#define FIVE(do) do(0); do(1); do(2); do(3); do(4)
#define SIX(do)  FIVE(do); do(5)

#define SATURATE(cell) \
	SQXTN_4H(4*cell, 4*cell);     \
	SQXTN2_8H(4*cell, 4*cell+2);  \
	SQXTN_4H(4*cell+1, 4*cell+1); \
	SQXTN2_8H(4*cell+1, 4*cell+3)

// These apply the numbers in V30 and V31.
#define TIMES(cell) SQRDMULH_8H(4*cell, 4*cell, 30); SQRDMULH_8H(4*cell+1, 4*cell+1, 31)
#define PLUS(cell)  SQADD_8H(4*cell, 4*cell, 30); SQADD_8H(4*cell+1, 4*cell+1, 31)

#define NUMBERS(field) \
	MOVD field(R0), R4; \
	VLD1 (R4), [V30.H8, V31.H8]

#define STREAM(cell) \
	VLD1 (R7), [V30.H8, V31.H8]; \
	PLUS(cell);                  \
	ST1_TWO(4*cell, 7)

#define OUTPUT(cell) \
	SQXTN_8B(4*cell, 4*cell);     \
	SQXTN2_16B(4*cell, 4*cell+1); \
	SMAX_16B(4*cell, 4*cell, 30); \
	STRQ(4*cell, 8+cell, 5)

// FINISH takes each cell's sums to its activations.
#define FINISH(each, activate) \
	each(SATURATE);       \
	NUMBERS(job_gain);    \
	each(TIMES);          \
	NUMBERS(job_bias);    \
	each(PLUS);           \
	CBZ R7, activate;     \
	each(STREAM);         \
activate:                 \
	NUMBERS(job_scale);   \
	each(TIMES);          \
	MOVD job_out(R0), R5; \
	SUB  R15, R5;         \
	ZERO(30);             \
	each(OUTPUT)

#define CLEAR(cell)  ZERO(4*cell); ZERO(4*cell+1); ZERO(4*cell+2); ZERO(4*cell+3)
#define INPUTS(cell) LDRQ(24+cell, 8+cell, 5)

// DOT multiplies a cell's inputs by half a quad of weights, in V30 and V31.
#define DOT(cell, quad, half) \
	SDOT(4*cell+2*half, 30, 24+cell, quad); \
	SDOT(4*cell+2*half+1, 31, 24+cell, quad)

#define DOT_FIVE(quad, half) \
	VLD1.P 32(R4), [V30.B16, V31.B16]; \
	DOT(0, quad, half); DOT(1, quad, half); DOT(2, quad, half); DOT(3, quad, half); DOT(4, quad, half)

#define DOT_SIX(quad, half) DOT_FIVE(quad, half); DOT(5, quad, half)

#define DOT_TILE(each, dot, step, activate) \
	each(CLEAR);          \
step:                     \
	TAKE_STEP;            \
	each(INPUTS);         \
	dot(0, 0); dot(0, 1); \
	dot(1, 0); dot(1, 1); \
	dot(2, 0); dot(2, 1); \
	dot(3, 0); dot(3, 1); \
	CBZ R19, step;        \
	FINISH(each, activate)

#define LOCATE(index, cell) \
	MOVW (tile_cells+4*index)(R2), cell; \
	ADD  R15, cell

// func convolveDot(j *job, s *slab)
TEXT ·convolveDot(SB), NOSPLIT, $0-16
	MOVD j+0(FP), R0
	MOVD s+8(FP), R1
	START

tile:
	MOVW tile_count(R2), R20
	CBZ  R20, done
	LOCATE(0, R8)
	LOCATE(1, R9)
	LOCATE(2, R10)
	LOCATE(3, R11)
	LOCATE(4, R12)
	LOCATE(5, R13)
	FIRST_STEP
	ADD  $tile__size, R2
	CMP  $const_tileCells, R20
	BNE  five
	DOT_TILE(SIX, DOT_SIX, step6, activate6)
	B    tile

five:
	DOT_TILE(FIVE, DOT_FIVE, step5, activate5)
	B tile

done:
	RET

// Without dot products, one cell's narrow sums fill V16 to V23, four for each output.
// Each takes a part of what runs.go allows it.
#define QUAD(low, high, inputs) \
	VLD1.P 64(R4), [V24.B16, V25.B16, V26.B16, V27.B16]; \
	low(16, 24, inputs); high(17, 24, inputs);           \
	low(18, 25, inputs); high(19, 25, inputs);           \
	low(20, 26, inputs); high(21, 26, inputs);           \
	low(22, 27, inputs); high(23, 27, inputs)

#define CHUNK(low, high) \
	TAKE_STEP;                                   \
	ADD   R8, R5;                                \
	VLD4R (R5), [V28.S4, V29.S4, V30.S4, V31.S4]; \
	QUAD(low, high, 28);                         \
	QUAD(SMLAL_8H, SMLAL2_8H, 29);               \
	QUAD(SMLAL_8H, SMLAL2_8H, 30);               \
	QUAD(SMLAL_8H, SMLAL2_8H, 31)

#define WIDEN(i) SADALP_4S(i, 16+i)

// func convolveNEON(j *job, s *slab)
TEXT ·convolveNEON(SB), NOSPLIT, $0-16
	MOVD j+0(FP), R0
	MOVD s+8(FP), R1
	START

tile:
	MOVW tile_count(R2), R20
	CBZ  R20, done
	ADD  $tile_cells, R2, R21

cell:
	MOVW.P 4(R21), R8
	ADD    R15, R8
	FIRST_STEP
	CLEAR(0)
	CLEAR(1)

run:
	CHUNK(SMULL_8H, SMULL2_8H)
	CBNZ R19, widen

step:
	CHUNK(SMLAL_8H, SMLAL2_8H)
	CBZ R19, step

widen:
	SIX(WIDEN)
	WIDEN(6)
	WIDEN(7)
	TST   $const_endsLast, R19
	BEQ   run
	VADDP V1.S4, V0.S4, V0.S4
	VADDP V3.S4, V2.S4, V1.S4
	VADDP V5.S4, V4.S4, V2.S4
	VADDP V7.S4, V6.S4, V3.S4
	FINISH(ONE, activate)
	SUBS  $1, R20
	BNE   cell
	ADD   $tile__size, R2
	B     tile

done:
	RET

// func poolNEON(out *summary, cells []activations)
TEXT ·poolNEON(SB), NOSPLIT, $0-32
	MOVD out+0(FP), R0
	MOVD cells_base+8(FP), R1
	MOVD cells_len+16(FP), R2
	CLEAR(1)

four:
	VLD1.P  64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VUMAX   V0.B16, V1.B16, V16.B16
	VUMAX   V2.B16, V3.B16, V17.B16
	VUMAX   V16.B16, V17.B16, V16.B16
	VUMAX   V16.B16, V6.B16, V6.B16
	VADD    V1.B16, V0.B16, V0.B16    // two activations fit a byte
	VADD    V3.B16, V2.B16, V2.B16
	VUADDW  V0.B8, V4.H8, V4.H8
	VUADDW2 V0.B16, V5.H8, V5.H8
	VUADDW  V2.B8, V4.H8, V4.H8
	VUADDW2 V2.B16, V5.H8, V5.H8
	SUBS    $4, R2
	BGT     four
	FMOVQ   F4, summary_sums(R0)
	FMOVQ   F5, (summary_sums+16)(R0)
	FMOVQ   F6, summary_highest(R0)
	RET

#define PROJECT(cell, inputs) \
	VUXTL  inputs.B8, V16.H8;  \
	VUXTL2 inputs.B16, V17.H8; \
	SMULL_4S(cell, 16, 30);    \
	SMLAL2_4S(cell, 16, 30);   \
	SMLAL_4S(cell, 17, 31);    \
	SMLAL2_4S(cell, 17, 31)

// func projectNEON(out []int32, weights *values, cells []activations)
TEXT ·projectNEON(SB), NOSPLIT, $0-56
	MOVD out_base+0(FP), R0
	MOVD weights+24(FP), R3
	MOVD cells_base+32(FP), R1
	MOVD cells_len+40(FP), R2
	VLD1 (R3), [V30.H8, V31.H8]

four:
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	PROJECT(0, V0)
	PROJECT(1, V1)
	PROJECT(2, V2)
	PROJECT(3, V3)
	VADDP  V1.S4, V0.S4, V0.S4
	VADDP  V3.S4, V2.S4, V2.S4
	VADDP  V2.S4, V0.S4, V0.S4
	VLD1   (R0), [V1.S4]
	VADD   V1.S4, V0.S4, V0.S4
	VST1.P [V0.S4], 16(R0)
	SUBS   $4, R2
	BGT    four
	RET

#define PRODUCT(i) FMUL_4S(4+i, 4+i, 16); FADD_4S(i, i, 4+i)

// func multiplyNEON(out, weights, in []float32)
TEXT ·multiplyNEON(SB), NOSPLIT, $0-72
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD weights_base+24(FP), R2
	LSL  $2, R1, R3              // from one input's weights to the next one's

slab:
	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	MOVD R2, R4
	MOVD in_base+48(FP), R5
	MOVD in_len+56(FP), R6

input:
	VLD1R.P 4(R5), [V16.S4]
	VLD1    (R4), [V4.S4, V5.S4, V6.S4, V7.S4]
	PRODUCT(0)
	PRODUCT(1)
	PRODUCT(2)
	PRODUCT(3)
	ADD     R3, R4
	SUBS    $1, R6
	BNE     input
	VST1.P  [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	ADD     $64, R2
	SUBS    $const_slabChannels, R1
	BNE     slab
	RET

#define PEAK(do) \
round:           \
	SIX(do);     \
	SUBS $1, R0; \
	BNE  round;  \
	RET

#define DOTS(cell) DOT(cell, 0, 0); DOT(cell, 0, 1)

// func peakDot(rounds int)
TEXT ·peakDot(SB), NOSPLIT, $0-8
	MOVD rounds+0(FP), R0
	PEAK(DOTS)

#define PRODUCTS(cell) \
	SMLAL_8H(4*cell, 30, 31);   SMLAL2_8H(4*cell+1, 30, 31); \
	SMLAL_8H(4*cell+2, 30, 31); SMLAL2_8H(4*cell+3, 30, 31)

// func peakNEON(rounds int)
TEXT ·peakNEON(SB), NOSPLIT, $0-8
	MOVD rounds+0(FP), R0
	PEAK(PRODUCTS)
