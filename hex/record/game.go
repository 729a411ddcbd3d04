// Package record keeps a game of Hex, and reads and writes the forms that players
// pass around: SGF, links, lists of moves and tournament requests.
package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitply/hex/rules"
)

// Kind is what a move does.
type Kind int

// The kinds of move.
const (
	Stone      Kind = iota
	SwapPieces      // the one stone changes colour, and is mirrored in the long diagonal with the board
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
	}
	x, y := black.First().XY()
	mirrored, err := rules.NewSize(size.Height(), size.Width())
	return rules.NewPosition(mirrored).With(rules.White, mirrored.Named(y, size.Width()-1-x)), err
}

// Game is a game's main line. One that was read from SGF also holds the file's comments,
// variations and other properties, for [Game.SGF] to write back.
type Game struct {
	Players [2]string // names, by colour
	steps   []step    // the start, then one for each move
	// playedOn says that a move was added after reading, so the file's IP is out of date.
	playedOn bool
}

// step is a move, and all that the record has before the next.
type step struct {
	ply      Ply
	position rules.Position
	// nodes starts with the move's own node, or the root. Their children are only the side variations.
	nodes  []node
	result string // the RE of a file that ended here
}

// NewGame starts a record from any position.
func NewGame(start rules.Position) *Game {
	nodes := []node{{}}
	if start != rules.NewPosition(start.Size()) {
		nodes = append(nodes, setUp(start))
	}
	return &Game{steps: []step{{position: start, nodes: nodes}}}
}

// Len returns the number of moves.
func (g *Game) Len() int { return len(g.steps) - 1 }

func (g *Game) last() *step { return &g.steps[g.Len()] }

// Ply returns a move, counted from 0.
func (g *Game) Ply(i int) Ply { return g.steps[1:][i].ply }

// Position returns the last position.
func (g *Game) Position() rules.Position { return g.last().position }

// PositionAt returns the position after so many moves, which is the one that Ply(moves)
// was played in. Its size names that move: swap-pieces turns a 7x5 board into 5x7.
func (g *Game) PositionAt(moves int) rules.Position { return g.steps[moves].position }

// maxMoves is far above any real game, even with passes.
const maxMoves = 2000

// Play adds a move, or returns why it is illegal.
func (g *Game) Play(m Ply) error {
	if g.Len() == maxMoves {
		return fmt.Errorf("a game cannot have more than %d moves", maxMoves)
	}
	next, err := m.after(g.Position())
	if err == nil {
		own := node{properties: []property{m.property(g.Position().Size())}}
		g.steps, g.playedOn = append(g.steps, step{ply: m, position: next, nodes: []node{own}}), true
	}
	return err
}

// Rewind keeps only the first moves, with their comments and variations.
func (g *Game) Rewind(moves int) error {
	if moves < 0 || moves > g.Len() {
		return fmt.Errorf("there is no move %d: the game has %d", moves, g.Len())
	}
	g.steps = slices.Clip(g.steps[:moves+1])
	return nil
}

// Winner returns who has joined their edges, or else whose opponent has just resigned.
func (g *Game) Winner() (winner rules.Player, over bool) {
	if winner, over = g.Position().Winner(); !over && g.Len() > 0 {
		last := g.last().ply
		return last.Player.Other(), last.Kind == Resign
	}
	return winner, over
}

// Result is [Game.Winner], or else the winner that the file names, as after a loss on time.
func (g *Game) Result() (winner rules.Player, known bool) {
	if winner, known = g.Winner(); known {
		return winner, true
	}
	colour, _, _ := strings.Cut(g.last().result, "+")
	winner, err := rules.ParsePlayer(strings.TrimSpace(colour))
	return winner, err == nil
}
