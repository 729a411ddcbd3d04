package main

// This file has what the convolutions share: the walk over a job's tiles and a slab's steps.

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Registers are fixed, since avo would give an AVX2 instruction one that only AVX-512 has.
var (
	job, tile, step = reg.RAX, reg.RDI, reg.RDX
	weights         = reg.RSI // the step's chunk
	offset          = reg.RBX // from a cell to the step's inputs, and later to its outputs
	// Each step looks up the next one's, or else its loads would wait and hold up the rest.
	nextWeights, nextOffset = reg.RBP, reg.R15
	stream                  = reg.R14
	spare                   = reg.RCX // each kernel has its own use for it
	cells                   = []reg.Register{reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13}
)

// vector returns a register of 16, 32 or 64 bytes.
func vector(bytes, index int) reg.Register {
	return reg.Vector.Lookup(reg.Index(index), map[int]reg.Spec{16: reg.S128, 32: reg.S256, 64: reg.S512}[bytes])
}

func x(index int) reg.Register { return vector(16, index) }
func y(index int) reg.Register { return vector(32, index) }
func z(index int) reg.Register { return vector(64, index) }

func at(base reg.Register, bytes int) op.Mem { return op.Mem{Base: base, Disp: bytes} }

// field addresses a struct's field, or its end, by its name in go_asm.h.
func field(base reg.Register, name string) op.Mem {
	return op.Mem{Base: base, Symbol: op.Symbol{Name: name}}
}

// beside addresses what lies at the offset from a cell.
func beside(cell, bytes int) op.Mem { return at(cells[cell], bytes).Idx(offset, 1) }

func function(name, signature string) {
	asm.Function(name)
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr(signature)
}

// convolution is a function of a job and a slab, as it is being written.
type convolution struct {
	firstWeights op.Mem // the slab's
	weightBytes  int    // of each weight, or 0 if the sums are given
	count        int    // of the cells that the present code is for
}

// newConvolution leaves the slab's address in step.
func newConvolution(name string, weightBytes int) *convolution {
	function(name, "func(j, s uintptr)")
	c := &convolution{firstWeights: asm.AllocLocal(8), weightBytes: weightBytes}
	asm.Load(asm.Param("j"), job)
	asm.Load(asm.Param("s"), step)
	asm.MOVQ(field(step, "slab_weights"), weights)
	asm.MOVQ(weights, c.firstWeights)
	asm.MOVQ(field(job, "job_stream"), stream)
	asm.MOVQ(field(job, "job_layout+layout_tiles"), tile)
	return c
}

// ref names a label in the code for the present count of cells.
func (c *convolution) ref(name string) op.LabelRef { return op.LabelRef(fmt.Sprint(name, c.count)) }
func (c *convolution) label(name string)           { asm.Label(string(c.ref(name))) }

// eachTile writes the code twice: for a full tile, and for one with a cell fewer.
func (c *convolution) eachTile(sum, finish func()) {
	c.firstStep()
	asm.Label("tile")
	asm.CMPL(field(tile, "tile_count"), op.U8(tileCells-1))
	asm.JE(op.LabelRef(fmt.Sprint("cells", tileCells-1)))
	asm.JB(op.LabelRef("done"))
	for c.count = tileCells; c.count >= tileCells-1; c.count-- {
		c.label("cells")
		for cell := range c.count {
			c.locate(cell, field(tile, "tile_cells").Offset(4*cell))
		}
		sum()
		asm.LEAQ(field(tile, "tile__size"), tile)
		c.firstStep()
		finish()
		asm.JMP(op.LabelRef("tile"))
	}
	asm.Label("done")
	leave()
}

// locate points a cell's register at its inputs.
func (c *convolution) locate(cell int, place op.Mem) {
	asm.MOVLQSX(place, cells[cell])
	asm.ADDQ(field(job, "job_in"), cells[cell])
}

func (c *convolution) firstStep() {
	if c.weightBytes == 0 {
		return
	}
	asm.Load(asm.Param("s"), step)
	asm.MOVLQSX(field(tile, "tile_edge"), offset)
	asm.MOVQ(field(step, "slab_steps").Idx(offset, 8), step)
	c.lookUpStep()
}

func (c *convolution) lookUpStep() {
	asm.MOVBQZX(field(step, "step_inputs"), nextOffset)
	asm.MOVLQSX(field(job, "job_layout+layout_offsets").Idx(nextOffset, 4), nextOffset)
	asm.MOVWQZX(field(step, "step_weights"), nextWeights)
	if c.weightBytes == 2 {
		asm.ADDQ(nextWeights, nextWeights)
	}
	asm.ADDQ(c.firstWeights, nextWeights)
}

// takeStep sets offset and weights, has the work done, and tests whether that ends a run.
func (c *convolution) takeStep(work func()) {
	asm.MOVQ(nextOffset, offset)
	asm.MOVQ(nextWeights, weights)
	asm.LEAQ(field(step, "step__size"), step)
	c.lookUpStep()
	work()
	testEnd(endsRun)
}

// testEnd tests a flag of the step just taken.
func testEnd(flag op.U8) { asm.TESTB(flag, field(step, "step_ends-step__size")) }

// finisher has the vector instructions that take saturated sums to activations. They
// find the job's numbers at weights, and the cells' outputs at offset.
type finisher struct {
	streamBytes                       int // that the cells take together
	gain, bias, stream, scale, output func()
}

func (c *convolution) finish(f finisher) {
	with := func(numbers string, work func()) {
		asm.MOVQ(field(job, numbers), weights)
		work()
	}
	with("job_gain", f.gain)
	with("job_bias", f.bias)
	asm.TESTQ(stream, stream)
	asm.JZ(c.ref("activate"))
	f.stream()
	asm.ADDQ(op.U32(f.streamBytes), stream)
	c.label("activate")
	with("job_scale", f.scale)
	asm.MOVQ(field(job, "job_out"), offset)
	asm.SUBQ(field(job, "job_in"), offset)
	f.output()
}
