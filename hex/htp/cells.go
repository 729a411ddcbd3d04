package htp

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"bitply/hex/record"
	"bitply/hex/rules"
)

// Spelling is how kata-analyze and lz-analyze name cells. The zero Spelling follows the controller's commands.
type Spelling int

const (
	htpSpelling Spelling = iota + 1
	// hexataSpelling lays the slanted board on a grid of half cells, with Go's letters. On 7x7, d4 is L8.
	hexataSpelling
)

// ParseSpelling reads "auto", "htp" or "hexata".
func ParseSpelling(name string) (Spelling, error) {
	if i := slices.Index([]string{"auto", "htp", "hexata"}, strings.ToLower(name)); i >= 0 {
		return Spelling(i), nil
	}
	return 0, fmt.Errorf("it must be auto, htp or hexata, not %q", name)
}

func (s *Server) spelling() Spelling { return cmp.Or(s.Spelling, s.heard) }

func (s Spelling) name(size rules.Size, cell rules.Cell) string {
	if s != hexataSpelling {
		return size.Name(cell)
	}
	const letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
	x, row := cell.XY()
	across := 2*(size.Width()-1-x) + row + 1
	name := letters[across%len(letters):][:1]
	if across >= len(letters) {
		name = letters[across/len(letters)-1:][:1] + name
	}
	return name + strconv.Itoa(2*(size.Height()-row))
}

// cells reads names, or rectangles such as a1:c3, between commas. A pass or resignation is no cell, and is left out.
func (s Spelling) cells(size rules.Size, list string) (cells rules.Cells, err error) {
	named := map[string]rules.Cell{}
	for cell := range size.Cells().All() {
		named[strings.ToUpper(s.name(size, cell))] = cell
	}
	for name := range strings.SplitSeq(strings.ToUpper(list), ",") {
		from, to, isRange := strings.Cut(name, ":")
		if !isRange {
			to = from
		}
		if first, last := named[from], named[to]; first != rules.NoCell && last != rules.NoCell {
			for cell := range rules.Rectangle(first, last) {
				cells = cells.With(cell)
			}
		} else if name != "PASS" && name != "RESIGN" {
			return cells, fmt.Errorf("%.20q is not a cell of the %v board, whose corner is %s", name, size, s.name(size, size.Named(0, 0)))
		}
	}
	return cells, nil
}

// halfCells is how hexata writes a move: a1 is (1,1), b1 is (3,1) and a2 is (2,3).
var halfCells = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\((\d{1,3}),(\d{1,3})\)$`) })

// parseMove reads either spelling of a move, and notes which the controller uses.
func (s *Server) parseMove(player rules.Player, text string) (record.Ply, error) {
	pair := halfCells().FindStringSubmatch(text)
	if pair == nil {
		move, err := record.ParsePly(s.size(), player, text)
		if err == nil && move.Kind == record.Stone {
			s.heard = htpSpelling
		}
		return move, err
	}
	x, _ := strconv.Atoi(pair[1])
	y, _ := strconv.Atoi(pair[2])
	row := (y - 1) / 2
	column := (x - 1 - row) / 2
	cell := s.size().Named(column, row)
	if cell == rules.NoCell || y != 2*row+1 || x != 2*column+row+1 {
		return record.Ply{}, fmt.Errorf("%s is not a cell of the %v board", text, s.size())
	}
	s.heard = hexataSpelling
	return record.Ply{Player: player, Cell: cell}, nil
}
