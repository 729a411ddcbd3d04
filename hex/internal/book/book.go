// Package book holds the opening moves that were found ahead of time.
package book

import (
	_ "embed"
	"strconv"
	"strings"

	"bitply/hex/rules"
	"bitply/search"
)

//go:generate go run ../gen/book -o book.txt

// text has a line for each position: the board's side, the moves so far, the
// answer and its score, then a comment. The answer on an empty board is for a banned centre.
//
//go:embed book.txt
var text string

// longest is the most stones in a book position.
const longest = 2

// Move returns the book's answer and its score, if it has one and that is allowed.
func Move(p rules.Position, allowed rules.Cells) (cell rules.Cell, score search.Score, found bool) {
	size := p.Size()
	stones := size.Cells().Count() - p.Empty().Count()
	if stones > longest || size.Width() != size.Height() || stones == 0 && allowed == p.Empty() {
		return rules.NoCell, 0, false
	}
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) != stones+3 || words[0] != strconv.Itoa(size.Width()) {
			continue
		}
		for _, turned := range [2]bool{false, true} {
			if cell, matches := follow(p, words[1:stones+2], turned); matches && allowed.Has(cell) {
				return cell, parseScore(words[stones+2]), true
			}
		}
	}
	return rules.NoCell, 0, false
}

func parseScore(word string) search.Score {
	if word == "win" {
		return search.Win(1)
	}
	points, _ := strconv.Atoi(word)
	return search.Score(points)
}

// follow returns a line's last move, and whether the others lead to p. A half
// turn of the board changes nothing in Hex.
func follow(p rules.Position, names []string, turned bool) (cell rules.Cell, matches bool) {
	size := p.Size()
	reached := rules.NewPosition(size)
	for _, name := range names {
		var err error
		if cell, err = size.ParseName(name); err != nil {
			return rules.NoCell, false
		}
		if turned {
			x, y := cell.XY()
			cell = rules.CellAt(size.Width()-1-x, size.Height()-1-y)
		}
		matches, reached = reached == p, reached.After(cell)
	}
	return cell, matches
}
