package selfplay

import (
	"encoding/binary"
	"iter"
	"math"
	"math/rand/v2"
	"sync"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/planes"
)

// Batch plays many games on one board in step, for a network that is fast only on
// many positions at once. Its games never end, so it lasts as long as the program.
type Batch struct {
	// Planes holds each game's position, laid out as in a file of samples.
	Planes []byte
	// Answers is for the caller to fill: for each game the log-odds, then a logit
	// for each cell by rows, as little-endian float32.
	Answers []byte
	seats   []seat
}

// seat is the network of one game, which runs as a coroutine.
type seat struct {
	side            int
	planes, answers []byte
	pause           func(struct{}) bool
	resume          func() (struct{}, bool)
	grid            *planes.Grid // the resuming thread's, which is in its cache
	finished        []Sample
}

// NewBatch returns that many games, not yet begun.
func NewBatch(side, games, simulations int, newRandom func() *rand.Rand) *Batch {
	in, out := gridBytes(side), 4*(1+side*side)
	b := &Batch{Planes: make([]byte, games*in), Answers: make([]byte, games*out), seats: make([]seat, games)}
	for i := range b.seats {
		s := &b.seats[i]
		s.side, s.planes, s.answers = side, b.Planes[i*in:][:in], b.Answers[i*out:][:out]
		s.resume, _ = iter.Pull(func(pause func(struct{}) bool) {
			s.pause = pause
			for searcher := NewSearcher(s, newRandom(), simulations); ; {
				game := searcher.Game(hex.Square(side), simulations)
				s.finished = append(s.finished, game...)
			}
		})
	}
	return b
}

// Advance takes every game to its next evaluation, and returns the samples of those
// that ended on the way.
func (b *Batch) Advance(threads int) (samples []Sample) {
	var running sync.WaitGroup
	for t := range threads {
		running.Go(func() {
			grid := new(planes.Grid)
			for i := t * len(b.seats) / threads; i < (t+1)*len(b.seats)/threads; i++ {
				b.seats[i].grid = grid
				b.seats[i].resume()
			}
		})
	}
	running.Wait()
	for i := range b.seats {
		samples, b.seats[i].finished = append(samples, b.seats[i].finished...), nil
	}
	return samples
}

func (s *seat) Evaluate(b *board.Board, j *neural.Output) {
	vulnerable := b.Vulnerable()
	s.grid.Set(b, vulnerable)
	appendGrid(s.planes[:0], s.side, s.grid)
	s.pause(struct{}{})

	answer := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(s.answers[4*i:])) }
	j.ValueLogit, j.Moves = answer(0), b.Empty.AndNot(vulnerable)
	for cell := range j.Moves.Cells() {
		place := planes.Place(b.Turn, cell)
		j.Logits[cell] = answer((place/planes.Stride-1)*s.side + place%planes.Stride)
	}
}
