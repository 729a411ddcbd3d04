//go:build !purego

#include "textflag.h"

// The assembler does not know AMX. Tile registers 0 to 3 hold sums, 4 and 5 inputs, and 6 and 7 weights.
#define VEX(prefix, opcode, modrm) BYTE $0xc4; BYTE $0xe2; BYTE $(prefix); BYTE $(opcode); BYTE $(modrm)
#define LDTILECFG_AX               VEX(0x78, 0x49, 0x00)
#define TILERELEASE                VEX(0x78, 0x49, 0xc0)
#define TILEZERO(tile)             VEX(0x7b, 0x49, 0xc0|tile<<3)
#define TDPBUSD(weights, in, sums) VEX(0x79^weights<<3, 0x5e, 0xc0|sums<<3|in)

// These take a tile's rows from AX on, a register's bytes apart.
#define TILELOADD(pitch, tile)  VEX(0x7b, 0x4b, 0x04|tile<<3); BYTE $(pitch<<3)
#define TILESTORED(tile, pitch) VEX(0x7a, 0x4b, 0x04|tile<<3); BYTE $(pitch<<3)
#define BY_CX 1
#define BY_DX 2
#define BY_BX 3

// Palette 1, with eight tiles of 16 rows of 64 bytes.
DATA  tiles<>+0(SB)/8, $1
DATA  tiles<>+16(SB)/8, $0x0040004000400040
DATA  tiles<>+24(SB)/8, $0x0040004000400040
DATA  tiles<>+48(SB)/8, $0x1010101010101010
GLOBL tiles<>(SB), RODATA|NOPTR, $64

// A goroutine may change threads between calls, so each call sets the tiles up afresh.
//
// func multiplyAMX(sums [][32]int32, in *activations, pitch int, first, second *chunk, pieces []int32)
TEXT ·multiplyAMX(SB), NOSPLIT, $0-80
	LEAQ tiles<>(SB), AX
	LDTILECFG_AX
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), R8
	MOVQ in+24(FP), SI
	MOVQ pitch+32(FP), CX
	MOVQ $64, DX           // the pitch of the weights
	MOVQ $128, BX          // and of the sums
	MOVQ CX, R9
	SHLQ $4, R9            // from one tile of inputs to the next

group:
	TILEZERO(0)
	TILEZERO(1)
	TILEZERO(2)
	TILEZERO(3)
	MOVQ first+40(FP), R10
	MOVQ second+48(FP), R11
	MOVQ pieces_base+56(FP), R12
	MOVQ pieces_len+64(FP), R13

piece:
	MOVLQSX (R12), R14
	ADDQ    SI, R14
	MOVQ    R14, AX
	TILELOADD(BY_CX, 4)
	MOVQ    R10, AX
	TILELOADD(BY_DX, 6)
	TDPBUSD(6, 4, 0)
	MOVQ    R11, AX
	TILELOADD(BY_DX, 7)
	TDPBUSD(7, 4, 1)
	LEAQ    (R14)(R9*1), AX
	TILELOADD(BY_CX, 5)
	TDPBUSD(6, 5, 2)
	TDPBUSD(7, 5, 3)
	ADDQ    $1024, R10
	ADDQ    $1024, R11
	ADDQ    $4, R12
	DECQ    R13
	JNZ     piece

	MOVQ DI, AX
	TILESTORED(0, BY_BX)
	LEAQ 64(DI), AX
	TILESTORED(1, BY_BX)
	LEAQ 2048(DI), AX
	TILESTORED(2, BY_BX)
	LEAQ 2112(DI), AX
	TILESTORED(3, BY_BX)
	ADDQ $4096, DI
	LEAQ (SI)(R9*2), SI
	SUBQ $32, R8
	JG   group
	TILERELEASE
	RET
