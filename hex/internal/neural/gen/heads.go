package main

// The heads are too small a part of the work for AVX-512 to need its own.

import (
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// repeat runs the body until it has used up a count, at least once.
func repeat(name string, count reg.Register, each op.U8, body func()) {
	asm.Label(name)
	body()
	asm.SUBQ(each, count)
	asm.JG(op.LabelRef(name))
}

// inFours gives the body the address of each four of the parameter cells.
func inFours(body func(four reg.Register)) {
	four := asm.Load(asm.Param("cells").Base(), reg.RSI)
	repeat("four", asm.Load(asm.Param("cells").Len(), reg.RCX), 4, func() {
		body(four)
		asm.ADDQ(op.U8(4*slabBytes), four)
	})
}

func leave() {
	asm.VZEROUPPER()
	asm.RET()
}

func pool() {
	function("poolAVX2", "func(out uintptr, cells []byte)")
	const low, high, highest, zero = 2, 3, 4, 5
	for i := low; i <= zero; i++ {
		asm.VPXOR(x(i), x(i), x(i))
	}
	inFours(func(four reg.Register) {
		asm.VMOVDQU(at(four, 0), y(0))
		asm.VPMAXUB(at(four, 32), y(0), y(1))
		asm.VPMAXUB(y(1), y(highest), y(highest))
		asm.VPADDB(at(four, 32), y(0), y(0)) // two activations fit a byte
		asm.VPUNPCKHBW(y(zero), y(0), y(1))
		asm.VPUNPCKLBW(y(zero), y(0), y(0))
		asm.VPADDW(y(0), y(low), y(low))
		asm.VPADDW(y(1), y(high), y(high))
	})
	out := asm.Load(asm.Param("out"), reg.RDI)
	fold := func(i int, join func(...op.Op), to op.Mem) {
		asm.VEXTRACTI128(op.U8(1), y(i), x(0))
		join(x(i), x(0), x(0))
		asm.VMOVDQU(x(0), to)
	}
	fold(low, asm.VPADDW, field(out, "summary_sums"))
	fold(high, asm.VPADDW, field(out, "summary_sums").Offset(16))
	fold(highest, asm.VPMAXUB, field(out, "summary_highest"))
	leave()
}

func project() {
	function("projectAVX2", "func(out []int32, weights uintptr, cells []byte)")
	out := asm.Load(asm.Param("out").Base(), reg.RDI)
	asm.VMOVDQU(at(asm.Load(asm.Param("weights"), reg.RAX), 0), y(4))
	inFours(func(four reg.Register) {
		for cell := range 4 {
			asm.VPMOVZXBW(at(four, cell*slabBytes), y(cell))
			asm.VPMADDWD(y(4), y(cell), y(cell))
		}
		asm.VPHADDD(y(1), y(0), y(0))
		asm.VPHADDD(y(3), y(2), y(2))
		asm.VPHADDD(y(2), y(0), y(0))
		asm.VEXTRACTI128(op.U8(1), y(0), x(1))
		asm.VPADDD(x(1), x(0), x(0))
		asm.VPADDD(at(out, 0), x(0), x(0))
		asm.VMOVDQU(x(0), at(out, 0))
		asm.ADDQ(op.U8(16), out)
	})
	leave()
}

// multiply takes two slabs of units at a time, since each one's additions wait for each
// other, and then any slab that is left.
func multiply() {
	function("multiplyAVX2", "func(out, weights, in []float32)")
	out, units := asm.Load(asm.Param("out").Base(), reg.RDI), asm.Load(asm.Param("out").Len(), reg.RDX)
	column, row, left := asm.Load(asm.Param("weights").Base(), reg.RBX), reg.RAX, asm.Load(asm.Param("out").Len(), reg.R8)
	pass := func(name string, registers int) {
		for i := range registers {
			asm.VMOVUPS(at(out, 32*i), y(i))
		}
		asm.MOVQ(column, row)
		in := asm.Load(asm.Param("in").Base(), reg.RSI)
		repeat(name, asm.Load(asm.Param("in").Len(), reg.RCX), 1, func() {
			asm.VBROADCASTSS(at(in, 0), y(4))
			for i := range registers {
				asm.VMULPS(at(row, 32*i), y(4), y(5))
				asm.VADDPS(y(5), y(i), y(i))
			}
			asm.ADDQ(op.U8(4), in)
			asm.LEAQ(at(row, 0).Idx(units, 4), row)
		})
		for i := range registers {
			asm.VMOVUPS(y(i), at(out, 32*i))
		}
	}
	repeat("slabs", left, 32, func() {
		asm.CMPQ(left, op.U8(32))
		asm.JL(op.LabelRef("last"))
		pass("two", 4)
		asm.ADDQ(op.U32(128), out)
		asm.ADDQ(op.U32(128), column)
	})
	leave()
	asm.Label("last")
	pass("one", 2)
	leave()
}
