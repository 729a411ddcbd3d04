package selfplay

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/planes"
)

// pathFinder likes the cells of short paths. It stands in for a network, since it
// can answer from a board or from planes alone.
type pathFinder struct{}

func (pathFinder) odds(cell []uint8) float32 {
	return (float32(cell[planes.OneLength]) - float32(cell[planes.OneLength+1])) / 32
}

func (pathFinder) logit(cell []uint8) float32 {
	return (float32(cell[planes.TwoSlack]) + float32(cell[planes.Nearness])) / 32
}

func (f pathFinder) Evaluate(b *board.Board, j *neural.Output) {
	var grid planes.Grid
	grid.Set(b, b.Vulnerable())
	j.ValueLogit, j.Moves = f.odds(grid[planes.Stride+1][:]), b.Empty.AndNot(b.Vulnerable())
	for cell := range j.Moves.Cells() {
		j.Logits[cell] = f.logit(grid[planes.Place(b.Turn, cell)][:])
	}
}

func (f pathFinder) answer(b *Batch, side int) {
	answers := b.Answers[:0]
	for grid := range slices.Chunk(b.Planes, gridBytes(side)) {
		at := func(x, y int) []uint8 { return grid[((y+1)*(side+2)+x+1)*planes.Count:] }
		answers = binary.LittleEndian.AppendUint32(answers, math.Float32bits(f.odds(at(0, 0))))
		for i := range side * side {
			answers = binary.LittleEndian.AppendUint32(answers, math.Float32bits(f.logit(at(i%side, i/side))))
		}
	}
}

func TestBatchPlaysTheGamesOfLoneSearchers(t *testing.T) {
	const side, games, simulations = 7, 5, 8
	var seed uint64
	seeded := func() *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }
	for seed = range uint64(4) {
		want := slices.Repeat(NewSearcher(pathFinder{}, seeded(), simulations).Game(hex.Square(side), simulations), games)
		batch := NewBatch(side, games, simulations, seeded)
		var got []Sample
		for ; len(got) == 0; (pathFinder{}).answer(batch, side) {
			got = batch.Advance(2)
		}
		if !slices.Equal(got, want) {
			t.Errorf("seed %d: %d samples that differ from the %d of lone games", seed, len(got), len(want))
		}
	}
}
