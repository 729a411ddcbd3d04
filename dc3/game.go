package dc3

import (
	"fmt"
	"iter"
	"slices"

	"bitply/bitboard"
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

// Game is a position with the moves that led to it. It takes 11 bytes a move.
type Game struct {
	start, current Position
	moves          []Move
	seen           []uint64 // every position so far, packed and sorted
}

// NewGame starts a game from any position.
func NewGame(start Position) *Game {
	return &Game{start: start, current: start, seen: []uint64{start.pack()}}
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	return &Game{g.start, g.current, slices.Clone(g.moves), slices.Clone(g.seen)}
}

// Start returns the first position.
func (g *Game) Start() Position { return g.start }

// Position returns the current position.
func (g *Game) Position() Position { return g.current }

// Backward yields the positions, from the current one to the first, with how many plies ago each stood.
func (g *Game) Backward() iter.Seq2[int, Position] {
	return func(yield func(int, Position) bool) {
		for ago, p := 0, g.current; yield(ago, p) && ago < len(g.moves); ago++ {
			p = p.before(g.moves[len(g.moves)-1-ago])
		}
	}
}

// Repeated yields, once each, the positions that have stood on the board at least twice.
func (g *Game) Repeated() iter.Seq[Position] {
	return func(yield func(Position) bool) {
		for i, packed := range g.seen[1:] {
			if packed == g.seen[i] && (i == 0 || packed != g.seen[i-1]) && !yield(g.start.board.unpack(packed)) {
				return
			}
		}
	}
}

// Moves returns the moves so far.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// Plies returns the number of moves so far.
func (g *Game) Plies() int { return len(g.moves) }

// Occurrences returns how often p has stood on the board, now included.
func (g *Game) Occurrences(p Position) int {
	packed := p.pack()
	first, _ := slices.BinarySearch(g.seen, packed)
	count, _ := slices.BinarySearch(g.seen[first:], packed+1)
	return count
}

// Outcome returns how the game stands in its current position.
func (g *Game) Outcome() Outcome {
	if g.Occurrences(g.current) >= 3 {
		return Outcome{Ending: Repetition}
	}
	return g.current.Outcome()
}

// Play makes moves, up to an illegal one, for which it returns the cause. It allows
// play to go on after a repetition, since in a tournament a judge has to call the draw.
// A call takes time in proportion to the game's length, so give it a long game whole.
func (g *Game) Play(moves ...Move) error {
	g.moves, g.seen = slices.Grow(g.moves, len(moves)), slices.Grow(g.seen, len(moves))
	defer func() { slices.Sort(g.seen) }()
	for _, m := range moves {
		if err := g.current.Check(m); err != nil {
			return err
		}
		g.current = g.current.After(m)
		g.moves, g.seen = append(g.moves, m), append(g.seen, g.current.pack())
	}
	return nil
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	last := len(g.moves) - 1
	if last < 0 {
		return false
	}
	i, _ := slices.BinarySearch(g.seen, g.current.pack())
	g.current, g.moves, g.seen = g.current.before(g.moves[last]), g.moves[:last], slices.Delete(g.seen, i, i+1)
	return true
}

// pack gives the turn, and then six bits for each piece's square.
func (p Position) pack() uint64 {
	packed := uint64(p.turn)
	for _, pieces := range p.pieces {
		for square := range pieces.Cells() {
			packed = packed<<6 | uint64(square)
		}
	}
	return packed
}

func (b Board) unpack(packed uint64) Position {
	p := Position{board: b}
	for piece := 2*PiecesPerSide - 1; piece >= 0; piece, packed = piece-1, packed>>6 {
		p.pieces[piece/PiecesPerSide] |= bitboard.Cell64(int(packed & 63))
	}
	p.turn = Color(packed)
	return p
}
