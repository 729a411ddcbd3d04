// Package book is the part of the 7x6 tablebase that a game from the start needs. It has
// every position that drawing moves reach, each with its best trap. For each long win that
// a slip allows, it has the lost positions along one fastest way, against every defence.
// Every position given to it must be on the 7x6 board.
package book

import (
	"cmp"
	_ "embed"
	"io"
	"maps"
	"slices"
	"sync"

	"bitply/bitboard"
	"bitply/dc3"
	"bitply/dc3/internal/orbit"
	"bitply/dc3/internal/sparse"
	"bitply/search"
)

//go:generate go run ./gen

//go:embed book.bin
var packed []byte

// SearchPlies is the longest win that the book leaves to the search.
const SearchPlies = 15

// A value up to SearchPlies marks a draw, and is its trap's place among the drawing
// moves, in the order of their keys. A higher one is the distance of a loss.
var code = sparse.NewCode(8, 0, 1, 16, 2, 18, 20, 3, 22, 24, 4, 26, 28, 5, 30, 32, 6, 34, 36, 7, 38, 40, 8, 42, 44, 46, 48, 9, 10, 11, 12, 13, 14, 15)

// Pack returns the bytes of a book that has these values, by [Key].
func Pack(values map[uint32]byte) []byte {
	var w sparse.Writer
	for _, key := range slices.Sorted(maps.Keys(values)) {
		w.Add(code, key, values[key])
	}
	return sparse.Append(nil, w.Take())
}

var list = sync.OnceValues(func() (*sparse.List, error) {
	return sparse.Open(code, func(start, length int) ([]byte, error) {
		if start+length > len(packed) {
			return nil, io.ErrUnexpectedEOF
		}
		return packed[start : start+length], nil
	})
})

// Key names a position without a line, and its mirror images, whichever colour is to move.
func Key(p dc3.Position) uint32 {
	return orbit.Of(dc3.Large).Key(p.Pieces(p.Turn()), p.Pieces(p.Turn().Other()))
}

func lookUp(p dc3.Position) (value int, found bool) {
	if p.Outcome().Over() {
		return 0, false
	}
	var stored byte
	l, err := list()
	if err == nil {
		stored, found, err = l.Get(Key(p))
	}
	if err != nil {
		panic("the built-in book is damaged: " + err.Error())
	}
	return int(stored), found
}

// Draws reports whether p is one of the book's draws.
func Draws(p dc3.Position) bool {
	value, found := lookUp(p)
	return found && value <= SearchPlies
}

// Holds returns all the drawing moves of one of the book's draws, with its trap first.
func Holds(p dc3.Position) []dc3.Move {
	holds := slices.DeleteFunc(p.AppendMoves(nil), func(m dc3.Move) bool { return !Draws(p.After(m)) })
	slices.SortStableFunc(holds, func(a, b dc3.Move) int { return cmp.Compare(Key(p.After(a)), Key(p.After(b))) })
	trap, _ := lookUp(p)
	holds[0], holds[trap] = holds[trap], holds[0]
	return holds
}

// Best returns the best move that leads into the book, and its result: a win or a draw.
func Best(p dc3.Position) (best dc3.Move, score search.Score, found bool) {
	for _, move := range p.AppendMoves(nil) {
		value, stored := lookUp(p.After(move))
		result := search.Draw
		if value > SearchPlies {
			result = search.Win(value + 1)
		}
		if stored && (!found || result > score) {
			best, score, found = move, result, true
		}
	}
	return best, score, found
}

// Won reports whether a move leads out of the book to p, which the mover then wins:
// within SearchPlies, or else fastest by [Best]. It ignores repetition.
func Won(p dc3.Position) bool {
	if _, found := lookUp(p); found || p.Outcome().Over() {
		return false
	}
	last := p.Turn().Other()
	taken := p.Pieces(dc3.White) | p.Pieces(dc3.Black)
	for to := range p.Pieces(last).Cells() {
		for from := range (dc3.Large.Grid().Around(bitboard.Cell64(to)) &^ taken).Cells() {
			pieces := [2]bitboard.Set64{p.Pieces(dc3.White), p.Pieces(dc3.Black)}
			pieces[last] ^= bitboard.Cell64(from) | bitboard.Cell64(to)
			before, _ := dc3.NewPosition(dc3.Large, pieces[0], pieces[1], last) // valid, since p has no line
			if _, found := lookUp(before); found {
				return true
			}
		}
	}
	return false
}
