#include "textflag.h"

// func prefetch(buckets []bucket, keys []uint64, salt uint64)
TEXT ·prefetch(SB), NOSPLIT, $0-56
	MOVQ buckets_base+0(FP), DI
	MOVQ keys_base+24(FP), SI
	MOVQ keys_len+32(FP), CX
	JMP  more

key:
	MOVQ       (SI), AX
	XORQ       salt+48(FP), AX
	MULQ       buckets_len+8(FP)
	SHLQ       $6, DX
	PREFETCHT0 (DI)(DX*1)
	ADDQ       $8, SI

more:
	DECQ CX
	JGE  key
	RET
