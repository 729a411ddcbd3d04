package main

// These kernels do two slabs at a time, which share each load of the inputs. A full tile then
// has twelve sums in flight, enough to hide VPDPBUSD's latency.

import (
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A bank is the first of the registers that hold a tile's sums, two for each cell.
const firstBank, secondBank = 0, 16

var interleaved = asm.ConstData("interleaved", op.U64(0x07_03_05_01_06_02_04_00))

func newAVX512(name string) *convolution {
	c := newConvolution(name, 1)
	asm.Comment("The distance from the first slab's weights to the second's.")
	asm.MOVQ(field(step, "slab__size+slab_weights"), spare)
	asm.SUBQ(weights, spare)
	asm.VPMOVZXBQ(interleaved, z(15))
	return c
}

// runAVX512 adds a run of steps to a bank.
func (c *convolution) runAVX512(label string, bank int) {
	c.label(label)
	c.takeStep(func() {
		for quad := range quads {
			asm.VMOVDQU64(at(weights, quad*quadBytes), z(12))
			asm.VMOVDQU64(at(weights, quad*quadBytes).Idx(spare, 1), z(13))
			for cell := range c.count {
				// The instruction's own broadcast would take the weights as unsigned.
				asm.VPBROADCASTD(beside(cell, 4*quad), z(14))
				asm.VPDPBUSD(z(12), z(14), z(bank+2*cell))
				asm.VPDPBUSD(z(13), z(14), z(bank+2*cell+1))
			}
		}
	})
	asm.JZ(c.ref(label))
}

// finishAVX512 gives store each cell's number, and the address of its second slab of outputs.
func (c *convolution) finishAVX512(banks []int, store func(cell int, second op.Mem)) {
	var sums []reg.Register
	for _, bank := range banks {
		for cell := range c.count {
			low := z(bank + 2*cell)
			asm.VPACKSSDW(z(bank+2*cell+1), low, low)
			asm.VPERMQ(low, z(15), low)
			sums = append(sums, low)
		}
	}
	c.finishAVX(sums, z(12), func(from, to op.Op) { asm.VMOVDQU64(from, to) }, func() {
		second := weights
		asm.IMUL3Q(op.U8(slabBytes), field(job, "job_layout+layout_places"), second)
		asm.ADDQ(offset, second)
		for cell := range c.count {
			store(cell, at(cells[cell], 0).Idx(second, 1))
		}
	})
}

func convolveAVX512() {
	c := newAVX512("convolveAVX512")
	c.eachTile(func() {
		for sum := range 2 * c.count {
			asm.VPXOR(x(sum), x(sum), x(sum))
		}
		c.runAVX512("step", firstBank)
	}, c.finishSingles)
}

func (c *convolution) finishSingles() {
	c.finishAVX512([]int{firstBank}, func(cell int, second op.Mem) {
		asm.VPMOVSWB(z(2*cell), y(2*cell))
		asm.VPMAXSB(y(12), y(2*cell), y(2*cell))
		asm.VMOVDQU(x(2*cell), beside(cell, 0))
		asm.VEXTRACTI128(op.U8(1), y(2*cell), second)
	})
}

// finishAMX takes the job's sums, which lie eight times as far apart as its inputs.
func finishAMX() {
	function("finishAMX", "func(j uintptr)")
	asm.Load(asm.Param("j"), job)
	asm.MOVQ(field(job, "job_stream"), stream)
	asm.MOVQ(field(job, "job_layout+layout_tiles"), tile)
	asm.MOVQ(field(job, "job_sums"), spare)
	asm.VPMOVZXBQ(interleaved, z(15))
	c := new(convolution)
	c.eachTile(func() {
		for cell := range c.count {
			asm.MOVLQSX(field(tile, "tile_cells").Offset(4*cell), offset)
			asm.VMOVDQU64(at(spare, 0).Idx(offset, 8), z(2*cell))
			asm.VMOVDQU64(at(spare, 64).Idx(offset, 8), z(2*cell+1))
		}
	}, c.finishSingles)
}

// convolvePairsAVX512 follows pairs_amd64.go. Each of a tile's cells is the left one of a pair.
func convolvePairsAVX512() {
	c := newAVX512("convolvePairsAVX512")
	banks := []int{firstBank, secondBank}
	c.eachTile(func() {
		asm.IMUL3L(op.U32(quads*quadBytes), field(tile, "tile_edge"), weights.As32())
		asm.ADDQ(c.firstWeights, weights)
		for i, bank := range banks {
			asm.VMOVDQU64(at(weights, i*quadBytes), z(bank))
			asm.VMOVDQU64(at(weights, i*quadBytes).Idx(spare, 1), z(bank+1))
			for sum := 2; sum < 2*c.count; sum++ {
				asm.VMOVDQA64(z(bank+sum%2), z(bank+sum))
			}
		}
		c.runAVX512("left", firstBank)
		c.runAVX512("right", secondBank)
		testEnd(endsLast)
		asm.JNZ(c.ref("summed"))
		asm.Comment("Half the banks' sum, and half their difference.")
		for sum := range 2 * c.count {
			left, right := z(firstBank+sum), z(secondBank+sum)
			asm.VPADDD(right, left, left)
			asm.VPSRAD(op.U8(1), left, left)
			asm.VPSUBD(right, left, right)
		}
		asm.JMP(c.ref("left"))
		c.label("summed")
	}, func() {
		c.finishAVX512(banks, func(cell int, second op.Mem) {
			asm.ADDQ(field(job, "job_in"), cells[cell]) // inputs lie twice as far apart as outputs
			asm.SHRQ(op.U8(1), cells[cell])
			both := z(2 * cell)
			asm.VPACKSSWB(z(secondBank+2*cell), both, both)
			asm.VPMAXSB(z(12), both, both)
			asm.VPERMQ(op.U8(0b11_01_10_00), both, both)
			asm.VMOVDQU(y(2*cell), beside(cell, 0))
			asm.VEXTRACTI64X4(op.U8(1), both, second)
		})
	})
}

// combineAVX512 writes the combined inputs of each pair in some rows, which are pitch bytes apart.
func combineAVX512() {
	function("combineAVX512", "func(out, in uintptr, rows, pairs, pitch int)")
	out, in, pitch, place := asm.Load(asm.Param("out"), reg.RDI), asm.Load(asm.Param("in"), reg.RSI), asm.Load(asm.Param("pitch"), reg.RDX), reg.RAX
	abcd, bcab, cbcd, lift, differences := z(0), z(1), z(2), z(3), reg.K1
	asm.MOVQ(op.I32(-1<<slabBytes), reg.RAX)
	asm.KMOVQ(reg.RAX, differences)
	asm.MOVL(op.U32(128), reg.EAX)
	asm.VPBROADCASTB(reg.EAX, lift)
	repeat("row", asm.Load(asm.Param("rows"), reg.RBX), 1, func() {
		asm.XORL(reg.EAX, reg.EAX)
		repeat("pair", asm.Load(asm.Param("pairs"), reg.RCX), 1, func() {
			asm.VMOVDQU64(at(in, 0).Idx(place, 1), abcd)
			asm.VSHUFI64X2(op.U8(0b01_00_10_01), abcd, abcd, bcab)
			asm.VSHUFI64X2(op.U8(0b11_10_01_10), abcd, abcd, cbcd)
			asm.VPSUBB(cbcd, lift, differences, cbcd)
			asm.VPADDB(cbcd, bcab, bcab)
			asm.VMOVDQU64(bcab, at(out, 0).Idx(place, 2))
			asm.ADDQ(op.U8(2*slabBytes), place)
		})
		asm.ADDQ(pitch, in)
		asm.LEAQ(at(out, 0).Idx(pitch, 2), out)
	})
	leave()
}
