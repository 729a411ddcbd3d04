package main

import (
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// convolveSSE2 takes a cell at a time, as its slab fills eight registers: two wide sums
// for each output. Nothing aligns the operands in memory, so each is loaded first.
func convolveSSE2() {
	c := newConvolution("convolveSSE2", 2)
	c.count = 1
	zero := x(15)
	asm.PXOR(zero, zero)
	asm.Label("tile")
	asm.XORQ(spare, spare)
	asm.Label("cell")
	c.locate(0, field(tile, "tile_cells").Idx(spare, 4))
	c.firstStep()
	for sum := range 8 {
		asm.PXOR(x(sum), x(sum))
	}
	asm.Label("step")
	c.takeStep(func() {
		asm.MOVOU(beside(0, 0), x(8))
		asm.MOVO(x(8), x(9))
		asm.PUNPCKLBW(zero, x(8))
		asm.PUNPCKHBW(zero, x(9))
		for quad := range quads {
			asm.PSHUFD([]op.U8{0b01_00_01_00, 0b11_10_11_10}[quad%2], x(8+quad/2), x(10))
			for sum := range 8 {
				asm.MOVOU(at(weights, 2*quad*quadBytes+16*sum), x(11))
				asm.PMADDWL(x(10), x(11))
				asm.PADDL(x(11), x(sum))
			}
		}
	})
	asm.JZ(op.LabelRef("step"))

	for sum := 0; sum < 8; sum += 2 {
		asm.MOVO(x(sum), x(8))
		asm.SHUFPS(op.U8(0b10_00_10_00), x(sum+1), x(sum))
		asm.SHUFPS(op.U8(0b11_01_11_01), x(sum+1), x(8))
		asm.PADDL(x(8), x(sum))
	}
	asm.PACKSSLW(x(4), x(0))
	asm.PACKSSLW(x(6), x(2))
	c.finishSSE2(x(0), x(2), zero)

	asm.INCQ(spare)
	asm.CMPL(spare.As32(), field(tile, "tile_count"))
	asm.JB(op.LabelRef("cell"))
	asm.LEAQ(field(tile, "tile__size"), tile)
	asm.CMPL(field(tile, "tile_count"), op.U8(0))
	asm.JNE(op.LabelRef("tile"))
	asm.RET()
}

func (c *convolution) finishSSE2(low, high, zero op.Op) {
	numbers, rest := x(8), x(9)
	each := func(base reg.Register, do func(sums op.Op, from op.Mem)) func() {
		return func() {
			for half, sums := range []op.Op{low, high} {
				asm.MOVOU(at(base, 16*half), numbers)
				do(sums, at(base, 16*half))
			}
		}
	}
	// PMULHRSW came with SSSE3. It is twice the product's high half, plus the top two
	// bits of its low half, halved and rounded up.
	scaled := each(weights, func(sums op.Op, _ op.Mem) {
		asm.MOVO(sums, rest)
		asm.PMULHW(numbers, sums)
		asm.PMULLW(numbers, rest)
		asm.PSRLW(op.U8(14), rest)
		asm.PAVGW(zero, rest)
		asm.PADDW(sums, sums)
		asm.PADDW(rest, sums)
	})
	c.finish(finisher{
		streamBytes: valuesBytes,
		gain:        scaled,
		bias:        each(weights, func(sums op.Op, _ op.Mem) { asm.PADDSW(numbers, sums) }),
		stream: each(stream, func(sums op.Op, from op.Mem) {
			asm.PADDSW(numbers, sums)
			asm.MOVOU(sums, from)
		}),
		scale: scaled,
		output: func() {
			asm.PMAXSW(zero, low)
			asm.PMAXSW(zero, high)
			asm.PACKSSWB(high, low)
			asm.MOVOU(low, beside(0, 0))
		},
	})
}
