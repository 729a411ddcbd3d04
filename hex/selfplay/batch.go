package selfplay

import (
	"encoding/binary"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
	"bitply/search"
)

// shapesOf returns how Black sees a board, and then how White does if that differs.
func shapesOf(size rules.Size) []gridShape {
	return slices.Compact([]gridShape{{Columns: size.Width(), Rows: size.Height()}, {Columns: size.Height(), Rows: size.Width()}})
}

// gameBatch plays many games on one board in step, for a network that is fast only on
// many positions at once. Its games never end, so it lasts as long as the program.
type gameBatch struct {
	// Planes holds each game's position, laid out as in a sample.
	Planes []byte
	// Answers is for the caller to fill, taking the planes to have each of the board's
	// shapesOf in turn: for each game the log-odds, then a logit for each cell by rows, as
	// little-endian float32. A game reads those of its position's shape.
	Answers [][]byte
	shapes  []gridShape
	seats   []seat
}

// seat is the network of one game, which runs as a coroutine.
type seat struct {
	batch    *gameBatch
	number   int
	pause    func(struct{}) bool
	resume   func() (struct{}, bool)
	finished []*game
}

// newBatch returns that many games, not yet begun.
func newBatch(size rules.Size, games int, effort Effort, newRandom func() *rand.Rand) *gameBatch {
	b := &gameBatch{shapes: shapesOf(size), seats: make([]seat, games)}
	b.Planes = make([]byte, games*b.shapes[0].PlaneBytes())
	for range b.shapes {
		b.Answers = append(b.Answers, make([]byte, games*4*(1+size.Cells().Count())))
	}
	for i := range b.seats {
		s := &b.seats[i]
		s.batch, s.number = b, i
		s.resume, _ = iter.Pull(func(pause func(struct{}) bool) {
			s.pause = pause
			for g := range newPlayer(size, s, newRandom(), effort).Games() {
				s.finished = append(s.finished, g)
			}
		})
	}
	return b
}

// Advance takes every game to its next evaluation, and returns those that ended
// on the way.
func (b *gameBatch) Advance(threads int) (ended []*game) {
	search.RunThreads(threads, func(t int) {
		for i := t * len(b.seats) / threads; i < (t+1)*len(b.seats)/threads; i++ {
			b.seats[i].resume()
		}
	}, nil)
	for i := range b.seats {
		ended, b.seats[i].finished = append(ended, b.seats[i].finished...), nil
	}
	return ended
}

func (s *seat) Evaluate(g *neural.Grid, out *neural.Output) {
	shape := gridShape{Columns: g.Columns, Rows: g.Rows}
	appendPlanes(s.batch.Planes[:s.number*shape.PlaneBytes()], g)
	s.pause(struct{}{})

	answers := s.batch.Answers[slices.Index(s.batch.shapes, shape)][s.number*4*(1+g.Columns*g.Rows):]
	answer := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(answers[4*i:])) }
	out.ValueLogit = answer(0)
	for y := range g.Rows {
		for x := range g.Columns {
			out.Logits[g.Place(x, y)] = answer(1 + y*g.Columns + x)
		}
	}
}
