package dc3

import (
	"fmt"
	"maps"
	"slices"
)

// Ending is the rule that ended a game.
type Ending int

// The endings.
const (
	Unfinished Ending = iota
	Line              // the winner has three in a line
	Blocked           // the loser has no move
	Repetition        // a draw by the third occurrence of a position
)

// Outcome is how a game stands.
type Outcome struct {
	Ending Ending
	Winner Color // if Decisive
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Ending != Unfinished }

// Decisive reports whether a side has won.
func (o Outcome) Decisive() bool { return o.Ending == Line || o.Ending == Blocked }

func (o Outcome) String() string {
	switch o.Ending {
	case Line:
		return fmt.Sprintf("%v wins with three in a line", o.Winner)
	case Blocked:
		return fmt.Sprintf("%v wins: %v has no legal move", o.Winner, o.Winner.Other())
	case Repetition:
		return "draw by threefold repetition"
	}
	return "unfinished"
}

// Game is a position with the moves that led to it.
type Game struct {
	positions []Position
	moves     []Move
	seen      map[Position]int
}

// NewGame starts a game from any position.
func NewGame(start Position) *Game {
	return &Game{positions: []Position{start}, seen: map[Position]int{start: 1}}
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	return &Game{slices.Clone(g.positions), slices.Clone(g.moves), maps.Clone(g.seen)}
}

// Start returns the first position.
func (g *Game) Start() Position { return g.positions[0] }

// Position returns the current position.
func (g *Game) Position() Position { return g.positions[len(g.moves)] }

// History returns the positions before the current one, oldest first.
func (g *Game) History() []Position { return slices.Clone(g.positions[:len(g.moves)]) }

// Moves returns the moves so far.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// Plies returns the number of moves so far.
func (g *Game) Plies() int { return len(g.moves) }

// Occurrences returns how often p has stood on the board, now included.
func (g *Game) Occurrences(p Position) int { return g.seen[p] }

// Outcome returns how the game stands in its current position.
func (g *Game) Outcome() Outcome {
	if g.seen[g.Position()] >= 3 {
		return Outcome{Ending: Repetition}
	}
	return g.Position().Outcome()
}

// Play makes a move, or returns why it is illegal. It allows play to go on
// after a repetition, since in a tournament a judge has to call the draw.
func (g *Game) Play(m Move) error {
	if err := g.Position().Check(m); err != nil {
		return err
	}
	next := g.Position().After(m)
	g.positions, g.moves = append(g.positions, next), append(g.moves, m)
	g.seen[next]++
	return nil
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	last := len(g.moves) - 1
	if last < 0 {
		return false
	}
	g.seen[g.Position()]--
	g.positions, g.moves = g.positions[:last+1], g.moves[:last]
	return true
}
