// Package record keeps a game of Hex, and reads and writes the forms that players
// pass around: SGF, links and tournament requests.
package record

import (
	"errors"
	"fmt"
	"strings"

	"bitply/hex"
)

// Kind is what a move does.
type Kind int

// The kinds of move.
const (
	Stone      Kind = iota
	SwapPieces      // the one stone changes colour, and is mirrored in the long diagonal
	SwapSides       // the players exchange colours, and the board stays
	Pass
	Resign
)

var kindNames = [...]string{SwapPieces: "swap-pieces", SwapSides: "swap-sides", Pass: "pass", Resign: "resign"}

// Move is one player's turn.
type Move struct {
	Player hex.Player
	Kind   Kind
	Cell   hex.Cell // of a Stone
}

// ParseMove reads a move as HTP and SGF write it.
func ParseMove(size hex.Size, player hex.Player, text string) (Move, error) {
	for kind := SwapPieces; kind <= Resign; kind++ {
		if strings.EqualFold(text, kindNames[kind]) {
			return Move{player, kind, hex.NoCell}, nil
		}
	}
	cell, err := size.ParseName(text)
	return Move{player, Stone, cell}, err
}

// Name returns the move as HTP and SGF write it.
func (m Move) Name(size hex.Size) string {
	if m.Kind == Stone {
		return size.Name(m.Cell)
	}
	return kindNames[m.Kind]
}

// after returns the position that the move makes of p. Either player may move.
func (m Move) after(p hex.Position) (hex.Position, error) {
	size, black := p.Size(), p.Stones(hex.Black)
	switch {
	case m.Kind == Stone:
		if err := p.Check(m.Cell); err != nil {
			return p, err
		}
		return p.WithTurn(m.Player).After(m.Cell), nil
	case m.Kind == Pass:
		return p.WithTurn(m.Player.Other()), nil
	case m.Kind == Resign:
		return p, nil
	case m.Player != hex.White || black.Count() != 1 || !p.Stones(hex.White).Empty():
		return p, errors.New("only white can swap, and only in answer to the first stone")
	case m.Kind == SwapSides:
		return p.WithTurn(hex.White), nil
	case size.Width() != size.Height():
		return p, errors.New("swap-pieces needs a square board")
	}
	x, y := hex.Cell(black.First()).XY()
	return hex.NewPosition(size).With(hex.White, size.Named(y, size.Width()-1-x)), nil
}

// Record is a game's main line.
type Record struct {
	Players   [2]string // names, by colour
	positions []hex.Position
	moves     []Move
}

// New starts a record from any position.
func New(start hex.Position) *Record { return &Record{positions: []hex.Position{start}} }

// Len returns the number of moves.
func (r *Record) Len() int { return len(r.moves) }

// Move returns a move, counted from 0.
func (r *Record) Move(i int) Move { return r.moves[i] }

// Position returns the last position.
func (r *Record) Position() hex.Position { return r.positions[len(r.moves)] }

// maxMoves is far above any real game, even with passes.
const maxMoves = 2000

// Play adds a move, or returns why it is illegal.
func (r *Record) Play(m Move) error {
	if len(r.moves) == maxMoves {
		return fmt.Errorf("a game cannot have more than %d moves", maxMoves)
	}
	next, err := m.after(r.Position())
	if err == nil {
		r.positions, r.moves = append(r.positions, next), append(r.moves, m)
	}
	return err
}

// Rewind keeps only the first moves.
func (r *Record) Rewind(moves int) error {
	if moves < 0 || moves > len(r.moves) {
		return fmt.Errorf("there is no move %d: the game has %d", moves, len(r.moves))
	}
	r.positions, r.moves = r.positions[:moves+1], r.moves[:moves]
	return nil
}

// Winner returns who has joined their edges, or else whose opponent has just resigned.
func (r *Record) Winner() (winner hex.Player, over bool) {
	if winner, over = r.Position().Winner(); !over && r.Len() > 0 {
		last := r.moves[r.Len()-1]
		return last.Player.Other(), last.Kind == Resign
	}
	return winner, over
}
