package dc3

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitply/bitboard"
)

// MaxMoves is the most legal moves that a position can have.
const MaxMoves = 4 * PiecesPerSide

// Position is the pieces and the side to move. Positions compare with ==.
type Position struct {
	pieces [2]bitboard.Set64
	board  Board
	turn   Color
}

// NewPosition checks and returns a position.
func NewPosition(board Board, white, black bitboard.Set64, turn Color) (Position, error) {
	grid := board.Grid()
	switch {
	case (white|black)&^grid.All() != 0:
		return Position{}, fmt.Errorf("a piece is off the %v board", board)
	case white&black != 0:
		return Position{}, errors.New("two pieces share a square")
	case white.Count() != PiecesPerSide || black.Count() != PiecesPerSide:
		return Position{}, fmt.Errorf("each side needs %d pieces, but white has %d and black has %d",
			PiecesPerSide, white.Count(), black.Count())
	case grid.HasThree(white) && grid.HasThree(black):
		return Position{}, errors.New("both sides have three in a line")
	}
	return Position{[2]bitboard.Set64{white, black}, board, turn}, nil
}

// Board returns the board.
func (p Position) Board() Board { return p.board }

// Turn returns the side to move.
func (p Position) Turn() Color { return p.turn }

// Pieces returns one side's squares.
func (p Position) Pieces(c Color) bitboard.Set64 { return p.pieces[c] }

// Outcome returns how the position has ended the game, leaving repetition aside.
func (p Position) Outcome() Outcome {
	grid := p.board.Grid()
	for _, c := range [...]Color{White, Black} {
		if grid.HasThree(p.pieces[c]) {
			return Outcome{Line, c}
		}
	}
	if grid.Around(p.pieces[p.turn])&p.empty() == 0 {
		return Outcome{Blocked, p.turn.Other()}
	}
	return Outcome{}
}

func (p Position) empty() bitboard.Set64 {
	return p.board.Grid().All() &^ (p.pieces[White] | p.pieces[Black])
}

// sliders returns, for each direction, the mover's pieces that can go that way.
func (p Position) sliders() [4]bitboard.Set64 {
	grid, own, empty := p.board.Grid(), p.pieces[p.turn], p.empty()
	if grid.HasThree(own) || grid.HasThree(p.pieces[p.turn.Other()]) {
		return [4]bitboard.Set64{}
	}
	return [4]bitboard.Set64{
		North: own & grid.South(empty),
		South: own & grid.North(empty),
		East:  own & grid.West(empty),
		West:  own & grid.East(empty),
	}
}

// AppendMoves appends the legal moves. A finished game has none.
func (p Position) AppendMoves(moves []Move) []Move {
	sliders := p.sliders()
	for square := range p.pieces[p.turn].Cells() {
		for d, movable := range sliders {
			if movable.Has(square) {
				moves = append(moves, p.board.MoveFrom(square, Direction(d)))
			}
		}
	}
	return moves
}

// Check returns why a move is illegal, or nil.
func (p Position) Check(m Move) error {
	grid := p.board.Grid()
	x, y := int(m.Column)-1, int(m.Row)-1
	dx, dy := m.Direction.Step()
	switch {
	case p.Outcome().Over():
		return errors.New("the game is over")
	case !grid.Contains(x, y):
		return fmt.Errorf("square %d,%d is off the board", x+1, y+1)
	case !p.pieces[p.turn].Has(y*grid.Width() + x):
		return fmt.Errorf("there is no piece of %v's on %d,%d", p.turn, x+1, y+1)
	case !grid.Contains(x+dx, y+dy):
		return fmt.Errorf("%v would move the piece off the board", m)
	case !p.empty().Has((y+dy)*grid.Width() + x + dx):
		return fmt.Errorf("square %d,%d is occupied", x+dx+1, y+dy+1)
	}
	return nil
}

// After returns the position after a move, which must be legal.
func (p Position) After(m Move) Position {
	width := p.board.Grid().Width()
	dx, dy := m.Direction.Step()
	from := (int(m.Row)-1)*width + int(m.Column) - 1
	p.pieces[p.turn] ^= bitboard.Cell64(from) | bitboard.Cell64(from+dy*width+dx)
	return p.Passed()
}

// Passed returns the same pieces with the other side to move.
func (p Position) Passed() Position {
	p.turn = p.turn.Other()
	return p
}

// before takes back the move that led to p. The same two squares change.
func (p Position) before(m Move) Position { return p.Passed().After(m).Passed() }

// Perft counts the move sequences of exactly that length. A won game is not
// continued, and repetition is ignored.
func (p Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	var total uint64
	if depth == 1 {
		for _, movable := range p.sliders() {
			total += uint64(movable.Count())
		}
		return total
	}
	var buffer [MaxMoves]Move
	for _, m := range p.AppendMoves(buffer[:0]) {
		total += p.After(m).Perft(depth - 1)
	}
	return total
}

// String returns the board in the assignment's comma form, a line for each row.
func (p Position) String() string { return p.draw(" ", ",", "\n") + "\n" }

// Compact returns the board on one line, as in "0...1/1...0/0...1/1...0".
func (p Position) Compact() string { return p.draw(".", "", "/") }

func (p Position) draw(empty, betweenCells, betweenRows string) string {
	grid := p.board.Grid()
	cells := slices.Repeat([]string{empty}, grid.All().Count())
	for color, mark := range [...]string{White: "0", Black: "1"} {
		for square := range p.pieces[color].Cells() {
			cells[square] = mark
		}
	}
	var rows []string
	for row := range slices.Chunk(cells, grid.Width()) {
		rows = append(rows, strings.Join(row, betweenCells))
	}
	return strings.Join(rows, betweenRows)
}
