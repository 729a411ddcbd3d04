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
	SwapPieces      // the stones change colour, and are mirrored in the long diagonal with the board
	SwapSides       // the players exchange colours, and the board stays
	Pass
	Resign
	Forfeit // a loss by the clock or the referee
)

// IsSwap reports whether the kind is SwapPieces or SwapSides.
func (k Kind) IsSwap() bool { return k == SwapPieces || k == SwapSides }

// GivesUp reports whether the kind is Resign or Forfeit, which either player may do at any time.
func (k Kind) GivesUp() bool { return k == Resign || k == Forfeit }

var (
	kindNames  = [...]string{SwapPieces: "swap-pieces", SwapSides: "swap-sides", Pass: "pass", Resign: "resign", Forfeit: "forfeit"}
	namedKinds = map[string]Kind{"swap": SwapPieces, "swap-pieces": SwapPieces, "swap-sides": SwapSides, "pass": Pass, "resign": Resign, "forfeit": Forfeit}
)

// Ply is one player's turn.
type Ply struct {
	Player rules.Player
	Kind   Kind
	Cell   rules.Cell // of a Stone
}

// ParsePly reads a move as HTP and SGF write it, and takes "swap" for swap-pieces.
func ParsePly(size rules.Size, player rules.Player, text string) (Ply, error) {
	if kind := namedKinds[strings.ToLower(text)]; kind != Stone {
		return Ply{Player: player, Kind: kind}, nil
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

// After returns the position that the move makes of p, or why its cell is illegal. As in SGF,
// either player may move or swap.
func (m Ply) After(p rules.Position) (rules.Position, error) {
	switch m.Kind {
	case Stone:
		return p.WithTurn(m.Player).After(m.Cell), p.Check(m.Cell)
	case SwapPieces:
		return p.Mirrored().WithTurn(m.Player.Other()), nil
	case SwapSides:
		return p.WithTurn(m.Player), nil
	case Pass:
		return p.WithTurn(m.Player.Other()), nil
	}
	return p, nil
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
	result   string // the RE of a file that ended here
	// The rest is SGF:  ;B[a1] own notes ( the next steps ) variations closing
	own        string // the other properties of the move's node, or of the root
	notes      string // the nodes without a move, which may open forks
	variations string // those in place of the next move
	closing    string // the ends of the notes' forks, with their side variations
}

// NewGame starts a record from any position.
func NewGame(start rules.Position) *Game {
	first := step{position: start}
	if start != rules.NewPosition(start.Size()) {
		first.notes = setUp(start)
	}
	return &Game{steps: []step{first}}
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
	if m.Kind.IsSwap() && !g.Position().WithTurn(m.Player).Swappable() {
		return errors.New("only white can swap, and only in answer to the first stone")
	}
	return g.add(m)
}

// PlayNamed adds the move that [ParsePly] reads, and returns it.
func (g *Game) PlayNamed(player rules.Player, name string) (Ply, error) {
	m, err := ParsePly(g.Position().Size(), player, name)
	if err != nil {
		return m, err
	}
	return m, g.Play(m)
}

// add is Play for a record, whose players may have agreed on another swap rule.
func (g *Game) add(m Ply) error {
	if g.Len() == maxMoves {
		return fmt.Errorf("a game cannot have more than %d moves", maxMoves)
	}
	next, err := m.After(g.Position())
	if err == nil {
		g.steps, g.playedOn = append(g.steps, step{ply: m, position: next}), true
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

// Winner returns who has joined their edges, or else whose opponent has just given up.
func (g *Game) Winner() (winner rules.Player, over bool) {
	if winner, over = g.Position().Winner(); !over && g.Len() > 0 {
		last := g.last().ply
		return last.Player.Other(), last.Kind.GivesUp()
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
