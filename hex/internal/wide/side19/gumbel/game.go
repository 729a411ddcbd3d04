// Code generated from hex/internal/gumbel/game.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package gumbel

import (
	"bitply/hex/internal/samples"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/features"
)

const (
	// A game looks decided once it has been this one-sided for a few moves.
	decided, decidedMoves = 0.9, 3
	// At most this share of such positions become samples. They teach little, but keep the
	// network right about won games.
	decidedShare = 0.25
)

// turn is a position of a game, and what was made of it.
type turn struct {
	board board.Board
	Choice
	deep  bool
	proof proof // of the position itself if exact, or else of the game's end; may be none
	exact bool
}

func (s *Player) Game() []samples.Sample {
	turns, end := s.play(s.start())
	s.label(turns, &end)
	var game []samples.Sample
	for i := range turns {
		if t := &turns[i]; t.deep {
			reply := noReply
			if i+1 < len(turns) {
				reply = turns[i+1].Move
			}
			game = append(game, t.sample(reply))
		}
	}
	return game
}

// play returns a game's turns, and its last position.
func (s *Player) play(b board.Board) (turns []turn, end turn) {
	m := &s.method
	stopsEarly := s.random.Float64() >= m.PlayedOut
	for oneSided := 0; !(stopsEarly && oneSided >= decidedMoves); {
		if oneSided > 0 || b.Empty.Empty() {
			if p := connect(&b); p.found {
				return turns, turn{board: b, proof: p, exact: true}
			}
		}
		t := turn{board: b, deep: s.random.Float64() < m.DeepShare}
		if oneSided >= decidedMoves && s.random.Float64()*m.PlayedOut > decidedShare {
			t.deep = false
		}
		switch {
		case !t.deep:
			t.Choice = s.Search(&b, m.CheapSimulations, 0)
		case oneSided >= decidedMoves:
			t.Choice = s.Search(&b, m.Simulations/2, 1)
		default:
			t.Choice = s.Search(&b, m.Simulations, 1)
		}
		if oneSided++; max(t.Value, -t.Value) < decided {
			oneSided = 0
		}
		turns = append(turns, t)
		b.Play(t.Move)
	}
	return turns, turn{board: b}
}

// label works back from the end, and replaces each search's value by its target.
func (s *Player) label(turns []turn, end *turn) {
	if end.Value = s.evaluate(&end.board); end.exact {
		end.Value = end.proof.value(end.board.Turn)
		solveBack(turns, s.method.Expansions)
	}
	var surprises float32
	s.surprise = board.Board{}
	for i, next := len(turns)-1, end; i >= 0; i, next = i-1, &turns[i] {
		t := &turns[i]
		if t.exact {
			continue
		}
		later := -next.Value
		if s.method.Forgive {
			later = min(max(later+t.regret, -1), 1)
		}
		t.Value, t.proof = t.Value+float32(s.method.Lambda)*(later-t.Value), next.proof
		// Each position is drawn in proportion to the square of the network's error.
		surprise := (t.Value - t.own) * (t.Value - t.own)
		if surprises += surprise; s.random.Float32()*surprises < surprise {
			s.surprise = t.board
		}
	}
}

const noReply = -1

// Sample returns a board's planes, with no targets.
func Sample(b *board.Board) samples.Sample { return (&turn{board: *b}).sample(noReply) }

func (t *turn) sample(reply int) samples.Sample {
	var in features.Input
	in.Set(&t.board, t.board.Vulnerable())
	cells := in.Columns * in.Rows
	sample := samples.Sample{Shape: samples.Shape{Columns: in.Columns, Rows: in.Rows}, Policy: make([]float32, cells), Value: t.Value, Owners: make([]int8, cells)}
	sample.Planes = samples.AppendPlanes(make([]byte, 0, sample.PlaneBytes()), &in.Grid)
	for cell := range t.board.Empty.Cells() {
		sample.Policy[in.Inner(cell)] = t.Policy[cell]
	}
	if reply != noReply {
		sample.Reply = 1 + in.Inner(reply)
	}
	for cell := range t.proof.cells.Cells() {
		sample.Owners[in.Inner(cell)] = int8(t.proof.value(t.board.Turn))
	}
	return sample
}
