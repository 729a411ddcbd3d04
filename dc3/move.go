package dc3

import (
	"errors"
	"fmt"
	"strings"
)

// Direction is the way that a piece slides.
type Direction uint8

// The directions. North is towards row 1.
const (
	North Direction = iota
	South
	East
	West
)

const directionLetters = "NSEW"

// Step returns the change in column and row.
func (d Direction) Step() (dx, dy int) {
	return [...]int{0, 0, 1, -1}[d&3], [...]int{-1, 1, 0, 0}[d&3]
}

// Move slides the piece at Column and Row, counted from 1 at the top left. The
// zero Move is no move.
type Move struct {
	Column, Row uint8
	Direction   Direction
}

// ParseMove reads a move such as "14E". Letter case and blanks do not matter.
func ParseMove(text string) (Move, error) {
	s := strings.ToUpper(strings.Join(strings.Fields(text), ""))
	if len(s) == 3 && s[0]-'0' <= 9 && s[1]-'0' <= 9 {
		if d := strings.IndexByte(directionLetters, s[2]); d >= 0 {
			return Move{s[0] - '0', s[1] - '0', Direction(d)}, nil
		}
	}
	return Move{}, fmt.Errorf("%.20q is not a move: write the column, the row and N, S, E or W, as in 14E", text)
}

// AppendParsedMoves reads moves that are separated by blanks, and appends them.
func AppendParsedMoves(moves []Move, text string) ([]Move, error) {
	for word := range strings.FieldsSeq(text) {
		move, err := ParseMove(word)
		if err != nil {
			return moves, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}

// ErrNotList is the error of [ParseMoves] for a text that does not start with a move.
var ErrNotList = errors.New("this is not a list of moves")

// ParseMoves reads a list as people write it. Blanks, commas or semicolons part the moves, which
// may have numbers such as "1." or "1)". Lines that start with # and code fences are skipped.
func ParseMoves(text string) (moves []Move, err error) {
	for number, line := range contentLines(text, logFence) {
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return isSeparator(r) || r == '"' }) {
			if rest := strings.TrimLeft(word, "0123456789"); rest != word && strings.IndexAny(rest, ".)") == 0 {
				word = strings.TrimLeft(rest, ".)")
			}
			if move, err := ParseMove(word); err == nil {
				moves = append(moves, move)
			} else if word != "" && moves == nil {
				return nil, ErrNotList
			} else if word != "" {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	if moves == nil {
		return nil, ErrNotList
	}
	return moves, nil
}

// JoinMoves writes moves with spaces between them.
func JoinMoves(moves []Move) string { return strings.Trim(fmt.Sprint(moves), "[]") }

func (m Move) String() string {
	return fmt.Sprintf("%d%d%c", m.Column, m.Row, directionLetters[m.Direction&3])
}

// MarshalText writes the move as String does.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// MoveFrom returns the move that slides the piece on a square of the board's grid.
func (b Board) MoveFrom(square int, d Direction) Move {
	width := b.Grid().Width()
	return Move{uint8(square%width + 1), uint8(square/width + 1), d}
}
