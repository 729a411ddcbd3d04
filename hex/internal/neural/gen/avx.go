package main

import (
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// convolveAVX2 keeps a cell's slab in two registers, with two narrow sums for each output.
// After each run it widens them, and adds them to totals on the stack.
func convolveAVX2() {
	c := newConvolution("convolveAVX2", 1)
	total := func(sum int) op.Mem { return at(spare, 32*sum) }
	ones := total(2 * tileCells)
	asm.LEAQ(asm.AllocLocal(32*(2*tileCells+2)).Offset(31), spare)
	asm.ANDQ(op.I8(-32), spare)
	asm.VPCMPEQW(y(0), y(0), y(0))
	asm.VPSRLW(op.U8(15), y(0), y(0))
	asm.VMOVDQA(y(0), ones)

	c.eachTile(func() {
		c.label("run")
		c.takeStep(func() { chunkAVX2(c.count, true) })
		asm.JNZ(c.ref("widen"))
		c.label("step")
		c.takeStep(func() { chunkAVX2(c.count, false) })
		asm.JZ(c.ref("step"))

		c.label("widen")
		asm.VMOVDQA(ones, y(12))
		for sum := range 2 * c.count {
			asm.VPMADDWD(y(12), y(sum), y(sum))
		}
		testEnd(endsFirst)
		asm.JNZ(c.ref("keep"))
		for sum := range 2 * c.count {
			asm.VPADDD(total(sum), y(sum), y(sum))
		}
		c.label("keep")
		testEnd(endsLast)
		asm.JNZ(c.ref("saturate"))
		for sum := range 2 * c.count {
			asm.VMOVDQA(y(sum), total(sum))
		}
		asm.JMP(c.ref("run"))

		c.label("saturate")
		for cell := range c.count {
			asm.VPACKSSDW(y(2*cell+1), y(2*cell), y(2*cell))
		}
	}, func() {
		var sums []reg.Register
		for cell := range c.count {
			sums = append(sums, y(2*cell))
		}
		c.finishAVX(sums, y(12), asm.VMOVDQU, func() { outputAVX2(c.count) })
	})
}

// chunkAVX2 adds to the sums, unless it is the first of a run.
func chunkAVX2(count int, first bool) {
	for quad := range quads {
		asm.VMOVDQU(at(weights, quad*quadBytes), y(12))
		asm.VMOVDQU(at(weights, quad*quadBytes+32), y(13))
		for cell := range count {
			low, high := y(2*cell), y(2*cell+1)
			asm.VPBROADCASTD(beside(cell, 4*quad), y(14))
			if first && quad == 0 {
				asm.VPMADDUBSW(y(12), y(14), low)
				asm.VPMADDUBSW(y(13), y(14), high)
				continue
			}
			asm.VPMADDUBSW(y(12), y(14), y(15))
			asm.VPMADDUBSW(y(13), y(14), y(14))
			asm.VPADDW(y(15), low, low)
			asm.VPADDW(y(14), high, high)
		}
	}
}

// finishAVX takes a register of sums for each cell, and one more of that width for the job's numbers.
func (c *convolution) finishAVX(sums []reg.Register, numbers reg.Register, move func(from, to op.Op), output func()) {
	bytes := int(numbers.Size())
	apply := func(instruction func(...op.Op)) func() {
		return func() {
			move(at(weights, 0), numbers)
			for _, sum := range sums {
				instruction(numbers, sum, sum)
			}
		}
	}
	c.finish(finisher{
		streamBytes: len(sums) * bytes,
		gain:        apply(asm.VPMULHRSW),
		bias:        apply(asm.VPADDSW),
		stream: func() {
			for cell, sum := range sums {
				asm.VPADDSW(at(stream, cell*bytes), sum, sum)
				move(sum, at(stream, cell*bytes))
			}
		},
		scale: apply(asm.VPMULHRSW),
		output: func() {
			asm.VPXOR(x(12), x(12), x(12))
			output()
		},
	})
}

// outputAVX2 packs two cells at a time.
func outputAVX2(count int) {
	for cell := 0; cell < count; cell += 2 {
		both, next := y(2*cell), min(cell+1, count-1)
		asm.VPACKSSWB(y(2*next), both, both)
		asm.VPMAXSB(y(12), both, both)
		asm.VPERMQ(op.U8(0b11_01_10_00), both, both)
		asm.VMOVDQU(x(2*cell), beside(cell, 0))
		if next != cell {
			asm.VEXTRACTI128(op.U8(1), both, beside(next, 0))
		}
	}
}
