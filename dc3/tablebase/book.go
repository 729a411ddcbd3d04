package tablebase

import (
	"cmp"
	_ "embed"
	"slices"
	"sync"

	"bitply/dc3"
	"bitply/search"
)

// Book is the part of the 7x6 tablebase that a game from the start needs. It has every
// position that drawing moves reach, each with its best trap. For each long win that a
// mistake allows, it has the lost positions along one fastest way, against every defence.
// Every position given to it must be on the 7x6 board.
type Book struct {
	index *index
	list  *list
}

// SearchPlies is the longest win that the book leaves to the search.
const SearchPlies = 15

// A value up to SearchPlies marks a draw, and is its trap's place among the drawing
// moves, in the order of their keys. A higher one is the distance of a loss.
var bookCode = newCode(8, 0, 1, 16, 2, 18, 20, 3, 22, 24, 4, 26, 28, 5, 30, 32, 6, 34, 36, 7, 38, 40, 8, 42, 44, 46, 48, 9, 10, 11, 12, 13, 14, 15)

//go:generate go run ../../cmd/gen dc3-book -o book.bin

//go:embed book.bin
var bookBytes []byte

var builtIn = sync.OnceValue(func() *Book {
	list, _ := openList(bookCode, body{data: bookBytes}) // the tests read this list
	return &Book{indexes[dc3.Large](), list}
})

func (b *Book) lookUp(p dc3.Position) (value int, found bool) {
	if p.Outcome().Over() {
		return 0, false
	}
	stored, found, err := b.list.get(b.index.key(p))
	if err != nil {
		panic("the built-in book is damaged: " + err.Error())
	}
	return int(stored), found
}

// Draws reports whether p is one of the book's draws.
func (b *Book) Draws(p dc3.Position) bool {
	value, found := b.lookUp(p)
	return found && value <= SearchPlies
}

// Holds returns all the drawing moves of one of the book's draws, with its trap first.
func (b *Book) Holds(p dc3.Position) []dc3.Move {
	holds := slices.DeleteFunc(p.AppendMoves(nil), func(m dc3.Move) bool { return !b.Draws(p.After(m)) })
	slices.SortStableFunc(holds, func(m, n dc3.Move) int { return cmp.Compare(b.index.key(p.After(m)), b.index.key(p.After(n))) })
	trap, _ := b.lookUp(p)
	holds[0], holds[trap] = holds[trap], holds[0]
	return holds
}

// Best returns the best move that leads into the book, and its result: a win or a draw.
func (b *Book) Best(p dc3.Position) (best dc3.Move, score search.Score, found bool) {
	for _, move := range p.AppendMoves(nil) {
		value, stored := b.lookUp(p.After(move))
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
// within SearchPlies, or else fastest by [Book.Best]. It ignores repetition.
func (b *Book) Won(p dc3.Position) bool {
	if _, found := b.lookUp(p); found || p.Outcome().Over() {
		return false
	}
	// A slide can be undone, so the last mover's moves lead to where it came from.
	last := p.Passed()
	return slices.ContainsFunc(last.AppendMoves(nil), func(m dc3.Move) bool {
		_, found := b.lookUp(last.After(m).Passed())
		return found
	})
}
