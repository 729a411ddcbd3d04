package selfplay

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"bitply/hex/internal/core"
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// gridShape is a board as the mover sees it. On an oblong one the two players' differ.
type gridShape struct{ Columns, Rows int }

// shapesOf returns how Black sees a board, and then how White does if that differs.
func shapesOf(size rules.Size) []gridShape {
	return slices.Compact([]gridShape{{Columns: size.Width(), Rows: size.Height()}, {Columns: size.Height(), Rows: size.Width()}})
}

// PlaneBytes returns the length of a grid's planes.
func (s gridShape) PlaneBytes() int { return (s.Columns + 2) * (s.Rows + 2) * neural.Planes }

// SampleBytes returns the length of a sample.
func (s gridShape) SampleBytes() int { return s.PlaneBytes() + 2*s.Columns*s.Rows + 4 }

// sample is a position with what the network should say of it, as samples.py reads it.
// It has 16 planes for each cell by the mover's rows, the border included; the policy
// for each cell, in 65535ths; and the value from -1 to 1, as a float32.
type sample struct {
	gridShape
	Bytes []byte
}

// Grid returns the sample's planes.
func (s sample) Grid() *neural.Grid {
	g := &neural.Grid{Columns: s.Columns, Rows: s.Rows}
	for i := range g.Used() {
		g.Cells[i] = [neural.Planes]uint8(s.Bytes[i*neural.Planes:])
	}
	return g
}

// Open reports whether the policy covers a cell: it is empty, and not vulnerable.
func (s sample) Open(index int) bool {
	cell := s.Bytes[((index/s.Columns+1)*(s.Columns+2)+index%s.Columns+1)*neural.Planes:]
	return cell[neural.Stones]|cell[neural.Stones+1]|cell[neural.Vulnerable] == 0
}

// Share returns the policy's target for a cell.
func (s sample) Share(index int) float64 {
	return float64(order.Uint16(s.Bytes[s.PlaneBytes()+2*index:])) / math.MaxUint16
}

// Value returns the value's target.
func (s sample) Value() float32 {
	return math.Float32frombits(order.Uint32(s.Bytes[s.PlaneBytes()+2*s.Columns*s.Rows:]))
}

func appendPlanes(data []byte, g *neural.Grid) []byte {
	for i := range g.Used() {
		data = append(data, g.Cells[i][:]...)
	}
	return data
}

// example is a turn of a game, from which a sample can be made.
type example struct {
	game    *game
	turn    int
	sibling *triedMove // if set, it replaces the move that led to the turn
	target  float32
	stored  []byte // if there is no game: its sample
	gridShape
	Weight float32
	credit [2]float32 // towards its next draw in each half of a batch
}

// All returns the positions that the game gives to training.
func (g *game) All(h hindsight) (all []example) {
	shapes := shapesOf(g.Size)
	for i, target := range g.Targets(h) {
		if weight := g.Turns[i].Weight; weight > 0 {
			all = append(all, example{game: g, turn: i, target: target, gridShape: shapes[i%len(shapes)], Weight: weight})
		}
	}
	return all
}

// Siblings returns the positions after the moves that were searched well but not played. They
// have a value and no policy. Together they outweigh the game's own positions.
func (g *game) Siblings(h hindsight) (all []example) {
	const leastVisits, ampleVisits, visitsPerWeight = 4, 12, 10
	shapes, targets := shapesOf(g.Size), g.Targets(h)
	for i, played := range g.Moves {
		t := &g.Turns[i]
		// Most of what the search misjudged is on the board whichever move is made.
		correction := h.forSiblings() * (targets[i] - t.Value)
		for j, tried := range t.Tried {
			// A proof may contradict the search's values.
			if t.Exact || tried.Move == played || tried.Visits < leastVisits {
				continue
			}
			all = append(all, example{
				game: g, turn: i + 1, sibling: &t.Tried[j], gridShape: shapes[(i+1)%len(shapes)],
				target: -min(max(tried.Value+correction, -1), 1),
				Weight: interest(tried.Value) * float32(min(tried.Visits, ampleVisits)) / visitsPerWeight,
			})
		}
	}
	return all
}

// Sample writes the position's sample into memory of that length. If fill-in has ended
// the game by then, there is none.
func (p *example) Sample(memory []byte) (s sample, found bool) {
	s, g := sample{p.gridShape, memory}, p.game
	if clear(memory); g == nil {
		copy(memory, p.stored)
		return s, true
	}
	var grid neural.Grid
	var b core.Board
	var tried []triedMove
	if p.sibling == nil {
		b, tried = g.board(p.turn), slices.Clone(g.Turns[p.turn].Tried)
	} else if b = g.board(p.turn - 1); b.Follow(b, p.sibling.Move) == 0 {
		return s, false
	}
	if b.Result() != mcts.Unproved {
		return s, false
	}
	b.Planes(&grid)
	appendPlanes(memory[:0], &grid)
	index := func(cell rules.Cell) int {
		x, y := cell.XY()
		if p.turn%2 == 1 {
			x, y = y, x
		}
		return y*s.Columns + x
	}
	policy := memory[s.PlaneBytes():]
	tried = slices.DeleteFunc(tried, func(t triedMove) bool { return !s.Open(index(t.Move)) })
	total := float32(math.SmallestNonzeroFloat32)
	for _, t := range tried {
		total += t.Share
	}
	for _, t := range tried {
		order.PutUint16(policy[2*index(t.Move):], uint16(rounded(t.Share/total*math.MaxUint16)))
	}
	order.PutUint32(policy[2*s.Columns*s.Rows:], math.Float32bits(p.target))
	return s, true
}

// A file of samples has one shape, of c columns and r rows.
//
//	8 4    the magic, the version
//	2 2    c and r, or in version 1 a square board's side; then the samples
//	       in version 2, each is followed by 2 + cr bytes that training does not use
const samplesMagic = "BITPLYSP"

// readExamples reads a file of games, or one of samples in format version 1 or 2.
func readExamples(data []byte, c calibration, h hindsight) (all []example, err error) {
	if len(data) < 16 || !bytes.HasPrefix(data, []byte(samplesMagic)) {
		games, err := decodeGames(data)
		for _, g := range games {
			c.Apply(g)
			all = append(append(all, g.All(h)...), g.Siblings(h)...)
		}
		return all, err
	}
	shape := gridShape{int(order.Uint16(data[12:])), int(order.Uint16(data[14:]))}
	length := shape.SampleBytes() + 2 + shape.Columns*shape.Rows
	switch version := order.Uint32(data[8:]); version {
	case 1:
		shape.Rows = shape.Columns
		length = shape.SampleBytes()
	case 2:
	default:
		return nil, fmt.Errorf("it has samples in format version %d, and this release reads 1 and 2", version)
	}
	if _, err := rules.NewSize(shape.Columns, shape.Rows); err != nil {
		return nil, err
	} else if (len(data)-16)%length != 0 {
		return nil, errors.New("it is truncated")
	}
	for stored := range slices.Chunk(data[16:], length) {
		all = append(all, example{stored: stored, gridShape: shape, Weight: 1})
	}
	return all, nil
}
