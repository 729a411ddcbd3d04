package selfplay

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// pathFinder likes the cells of short paths. It stands in for a network.
type pathFinder struct{}

func (pathFinder) odds(cell []uint8) float32 {
	return (float32(cell[neural.OneLength]) - float32(cell[neural.OneLength+1])) / 32
}

func (pathFinder) logit(cell []uint8) float32 {
	return (float32(cell[neural.TwoSlack]) + float32(cell[neural.Nearness])) / 32
}

func (f pathFinder) Evaluate(g *neural.Grid, out *neural.Output) {
	out.ValueLogit = f.odds(g.Cells[g.Place(0, 0)][:])
	for place := range g.Used() {
		out.Logits[place] = f.logit(g.Cells[place][:])
	}
}

func (f pathFinder) answer(b *gameBatch, size rules.Size) {
	for number, shape := range shapesOf(size) {
		answers := b.Answers[number][:0]
		for grid := range slices.Chunk(b.Planes, shape.PlaneBytes()) {
			at := func(x, y int) []uint8 { return grid[((y+1)*(shape.Columns+2)+x+1)*neural.Planes:] }
			answers = binary.LittleEndian.AppendUint32(answers, math.Float32bits(f.odds(at(0, 0))))
			for i := range shape.Columns * shape.Rows {
				answers = binary.LittleEndian.AppendUint32(answers, math.Float32bits(f.logit(at(i%shape.Columns, i/shape.Columns))))
			}
		}
	}
}

func TestBatchPlaysTheGamesOfLonePlayers(t *testing.T) {
	const games = 5
	effort := Effort{Visits: 8}
	for seed, name := range []string{"7", "7", "7x6", "13x12", "16x17"} {
		size, _ := rules.ParseSize(name)
		seeded := func() *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }
		lone := newPlayer(size, pathFinder{}, seeded(), effort)
		start := lone.Start()
		want := slices.Repeat([]*game{lone.Play(start)}, games)
		batch := newBatch(size, games, effort, seeded)
		var got []*game
		for ; len(got) == 0; (pathFinder{}).answer(batch, size) {
			got = batch.Advance(2)
		}
		// A fork may end at once, on evaluations that its player has already.
		got = slices.DeleteFunc(got, func(g *game) bool { return g.Turns[len(start)].Weight == 0 })
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%v: %d games that differ from the %d of lone games", size, len(got), len(want))
		}
	}
}
