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
	}, func() { c.finishAVX(1) })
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

// convolveAVX512 gives each cell two registers of wide sums, so that a full tile has
// enough in flight to hide VPDPBUSD's latency. They hold two slabs, which then share each
// load of the inputs, or else alternate quads of one.
func convolveAVX512(name string, slabs int) {
	c := newConvolution(name, 1)
	if slabs == 2 {
		asm.Comment("The distance from the first slab's weights to the second's.")
		asm.MOVQ(field(step, "slab__size+slab_weights"), spare)
		asm.SUBQ(weights, spare)
		asm.VPMOVZXBQ(asm.ConstData("interleaved", op.U64(0x07_03_05_01_06_02_04_00)), z(16))
	}
	c.eachTile(func() {
		for sum := range 2 * c.count {
			asm.VPXOR(x(sum), x(sum), x(sum))
		}
		c.label("step")
		c.takeStep(func() { chunkAVX512(c.count, slabs) })
		asm.JZ(c.ref("step"))

		for cell := range c.count {
			low, high := z(2*cell), z(2*cell+1)
			if slabs == 2 {
				asm.VPACKSSDW(high, low, low)
				asm.VPERMQ(low, z(16), low)
			} else {
				asm.VPADDD(high, low, low)
				asm.VPMOVSDW(low, y(2*cell))
				asm.VPERMQ(op.U8(0b11_01_10_00), y(2*cell), y(2*cell))
			}
		}
	}, func() { c.finishAVX(slabs) })
}

func chunkAVX512(count, slabs int) {
	for quad := range quads {
		asm.VMOVDQU64(at(weights, quad*quadBytes), z(12))
		if slabs == 2 {
			asm.VMOVDQU64(at(weights, quad*quadBytes).Idx(spare, 1), z(13))
		}
		for cell := range count {
			// The instruction's own broadcast would take the weights as unsigned.
			asm.VPBROADCASTD(beside(cell, 4*quad), z(14))
			if slabs == 2 {
				asm.VPDPBUSD(z(12), z(14), z(2*cell))
				asm.VPDPBUSD(z(13), z(14), z(2*cell+1))
			} else {
				asm.VPDPBUSD(z(12), z(14), z(2*cell+quad%2))
			}
		}
	}
}

// finishAVX finds each cell's sums in an even register, as wide as the slabs need.
func (c *convolution) finishAVX(slabs int) {
	bytes := slabs * valuesBytes
	move, numbers := asm.VMOVDQU, vector(bytes, 12)
	if slabs == 2 {
		move = func(from, to op.Op) { asm.VMOVDQU64(from, to) }
	}
	each := func(do func(cell int, sums reg.Register)) func() {
		return func() {
			for cell := range c.count {
				do(cell, vector(bytes, 2*cell))
			}
		}
	}
	apply := func(instruction func(...op.Op)) func() {
		return func() {
			move(at(weights, 0), numbers)
			each(func(_ int, sums reg.Register) { instruction(numbers, sums, sums) })()
		}
	}
	c.finish(finisher{
		streamBytes: c.count * bytes,
		gain:        apply(asm.VPMULHRSW),
		bias:        apply(asm.VPADDSW),
		stream: each(func(cell int, sums reg.Register) {
			asm.VPADDSW(at(stream, cell*bytes), sums, sums)
			move(sums, at(stream, cell*bytes))
		}),
		scale: apply(asm.VPMULHRSW),
		output: func() {
			asm.VPXOR(x(12), x(12), x(12))
			if slabs == 2 {
				outputTwo(c.count)
			} else {
				outputOne(c.count)
			}
		},
	})
}

// outputOne packs two cells at a time.
func outputOne(count int) {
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

func outputTwo(count int) {
	second := weights // the offset of the second slab's outputs
	asm.IMUL3Q(op.U8(slabBytes), field(job, "job_layout+layout_places"), second)
	asm.ADDQ(offset, second)
	for cell := range count {
		asm.VPMOVSWB(z(2*cell), y(2*cell))
		asm.VPMAXSB(y(12), y(2*cell), y(2*cell))
		asm.VMOVDQU(x(2*cell), beside(cell, 0))
		asm.VEXTRACTI128(op.U8(1), y(2*cell), at(cells[cell], 0).Idx(second, 1))
	}
}
