// Package truth gives tests independently proved results, and a solver that knows
// only the rules. Nothing that plays imports it.
package truth

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"bitply/hex/rules"
)

//go:embed testdata/positions.tsv
var positions string

// Puzzle is a position that the mover wins, by any of some moves and no other.
type Puzzle struct {
	Position rules.Position
	Winning  rules.Cells
}

// Puzzles returns won positions on 7x7, 9x9 and 11x11.
func Puzzles() (puzzles []Puzzle) {
	for line := range strings.Lines(positions) {
		if line[0] == '#' {
			continue
		}
		fields := strings.Fields(line)
		rows := strings.Split(fields[0], "/")
		p := Puzzle{Position: rules.NewPosition(rules.Square(len(rows))).WithTurn(rules.Player(fields[1][0] - '1'))}
		for y, row := range rows {
			for x, mark := range row {
				if mark != '-' {
					p.Position = p.Position.With(rules.Player(mark-'1'), rules.CellAt(x, y))
				}
			}
		}
		for _, move := range fields[2:] {
			var x, y int
			if _, err := fmt.Sscanf(move, "%d,%d", &x, &y); err != nil {
				panic(err)
			}
			p.Winning = p.Winning.With(rules.CellAt(x-1, y-1))
		}
		puzzles = append(puzzles, p)
	}
	return puzzles
}

// Openings has a W where Black wins by opening, in HTP's rows and columns. These
// are the answers of Benzene's regression tests.
var Openings = map[int][]string{
	6: {".....W", ".WWWWW", "WWWWWW", "WWWWWW", "WWWWW.", "W....."},
	7: {"......W", "..W.WWW", ".WWWWW.", "WWWWWWW", ".WWWWW.", "WWW.W..", "W......"},
}

// Brute solves positions by trying every move.
type Brute map[rules.Position]bool

// MoverWins reports whether the side to move wins.
func (b Brute) MoverWins(p rules.Position) bool {
	wins, known := b[p]
	if known {
		return wins
	}
	if winner, over := p.Winner(); over {
		return winner == p.Turn()
	}
	for cell := range p.Empty().All() {
		if wins = !b.MoverWins(p.After(cell)); wins {
			break
		}
	}
	b[p] = wins
	return wins
}

// LatePosition returns a position of any size up to 11x11 with at most that many empty cells.
// It avoids wins in one for as long as it can, so that the game is still close.
func LatePosition(random *rand.Rand, empty int) rules.Position {
	for {
		largest := []int{4, 6, 11}[random.IntN(3)]
		size, _ := rules.NewSize(1+random.IntN(largest), 1+random.IntN(largest))
		if p := lateAttempt(random, size, empty); p.Empty().Count() <= empty && (size.Cells().Count() > 6 || random.IntN(8) == 0) {
			return p
		}
	}
}

// LatePositionOn is LatePosition for one size.
func LatePositionOn(random *rand.Rand, size rules.Size, empty int) rules.Position {
	for {
		if p := lateAttempt(random, size, empty); p.Empty().Count() <= empty {
			return p
		}
	}
}

func lateAttempt(random *rand.Rand, size rules.Size, empty int) rules.Position {
	p := rules.NewPosition(size).WithTurn(rules.Player(random.IntN(2)))
	cells := slices.Collect(size.Cells().All())
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for _, cell := range cells {
		for player, tries := rules.Player(random.IntN(2)), 0; tries < 2 && p.Empty().Count() > empty; player, tries = player.Other(), tries+1 {
			if next := p.With(player, cell); !next.Joined(player) && next.WinningCells(player).Empty() {
				p = next
				break
			}
		}
	}
	return p
}
