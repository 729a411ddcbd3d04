// Package record keeps a game of Hex, and reads and writes the forms that players
// pass around: SGF, links and tournament requests.
package record

import (
	"errors"
	"fmt"
	"strings"

	"bitply/hex/rules"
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

// Ply is one player's turn.
type Ply struct {
	Player rules.Player
	Kind   Kind
	Cell   rules.Cell // of a Stone
}

// ParsePly reads a move as HTP and SGF write it.
func ParsePly(size rules.Size, player rules.Player, text string) (Ply, error) {
	for kind := SwapPieces; kind <= Resign; kind++ {
		if strings.EqualFold(text, kindNames[kind]) {
			return Ply{player, kind, rules.NoCell}, nil
		}
	}
	cell, err := size.ParseName(text)
	return Ply{player, Stone, cell}, err
}

// Name returns the move as HTP and SGF write it.
func (m Ply) Name(size rules.Size) string {
	if m.Kind == Stone {
		return size.Name(m.Cell)
	}
	return kindNames[m.Kind]
}

// after returns the position that the move makes of p. Either player may move.
func (m Ply) after(p rules.Position) (rules.Position, error) {
	size, black := p.Size(), p.Stones(rules.Black)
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
	case m.Player != rules.White || black.Count() != 1 || !p.Stones(rules.White).Empty():
		return p, errors.New("only white can swap, and only in answer to the first stone")
	case m.Kind == SwapSides:
		return p.WithTurn(rules.White), nil
	case size.Width() != size.Height():
		return p, errors.New("swap-pieces needs a square board")
	}
	x, y := black.First().XY()
	return rules.NewPosition(size).With(rules.White, size.Named(y, size.Width()-1-x)), nil
}

// Game is a game's main line.
type Game struct {
	Players   [2]string // names, by colour
	positions []rules.Position
	moves     []Ply
}

// NewGame starts a record from any position.
func NewGame(start rules.Position) *Game { return &Game{positions: []rules.Position{start}} }

// Len returns the number of moves.
func (g *Game) Len() int { return len(g.moves) }

// Ply returns a move, counted from 0.
func (g *Game) Ply(i int) Ply { return g.moves[i] }

// Position returns the last position.
func (g *Game) Position() rules.Position { return g.positions[len(g.moves)] }

// maxMoves is far above any real game, even with passes.
const maxMoves = 2000

// Play adds a move, or returns why it is illegal.
func (g *Game) Play(m Ply) error {
	if len(g.moves) == maxMoves {
		return fmt.Errorf("a game cannot have more than %d moves", maxMoves)
	}
	next, err := m.after(g.Position())
	if err == nil {
		g.positions, g.moves = append(g.positions, next), append(g.moves, m)
	}
	return err
}

// Rewind keeps only the first moves.
func (g *Game) Rewind(moves int) error {
	if moves < 0 || moves > len(g.moves) {
		return fmt.Errorf("there is no move %d: the game has %d", moves, len(g.moves))
	}
	g.positions, g.moves = g.positions[:moves+1], g.moves[:moves]
	return nil
}

// Winner returns who has joined their edges, or else whose opponent has just resigned.
func (g *Game) Winner() (winner rules.Player, over bool) {
	if winner, over = g.Position().Winner(); !over && g.Len() > 0 {
		last := g.moves[g.Len()-1]
		return last.Player.Other(), last.Kind == Resign
	}
	return winner, over
}
