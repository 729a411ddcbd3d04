package rules

import (
	"fmt"
	"strconv"
	"strings"
)

// Name returns a cell's name in HTP and SGF, such as "e2". Their columns run
// the other way from the tournament's.
func (s Size) Name(c Cell) string {
	x, y := c.XY()
	return string(rune('a'+s.Width()-1-x)) + strconv.Itoa(y+1)
}

// Named returns the cell in HTP's column and row, counted from 0, or NoCell if
// that is off the board.
func (s Size) Named(column, row int) Cell {
	if column < 0 || column >= s.Width() || row < 0 || row >= s.Height() {
		return NoCell
	}
	return CellAt(s.Width()-1-column, row)
}

// ParseName reads a name such as "e2", in either letter case.
func (s Size) ParseName(name string) (Cell, error) {
	lower := strings.ToLower(name)
	if len(lower) >= 2 && lower[0] >= 'a' && lower[0] <= 'z' {
		if row, err := strconv.ParseUint(lower[1:], 10, 16); err == nil {
			if cell := s.Named(int(lower[0]-'a'), int(row)-1); cell != NoCell {
				return cell, nil
			}
			return NoCell, fmt.Errorf("cell %.20s is off the %v board", lower, s)
		}
	}
	return NoCell, fmt.Errorf("%.20q is not a cell: write a column letter and a row number, as in c3", name)
}

// ParsePlayer reads "black", "white", "b" or "w", in either letter case.
func ParsePlayer(name string) (Player, error) {
	switch strings.ToLower(name) {
	case "black", "b":
		return Black, nil
	case "white", "w":
		return White, nil
	}
	return Black, fmt.Errorf("the colour must be black or white, not %.20q", name)
}

// String draws the board as HTP programs do, with X for Black and O for White.
func (p Position) String() string {
	var letters, out strings.Builder
	for column := range p.size.Width() {
		fmt.Fprintf(&letters, " %c", 'a'+column)
	}
	fmt.Fprintf(&out, "  %s\n", &letters)
	for row := range p.size.Height() {
		fmt.Fprintf(&out, "%*s%2d ", row, "", row+1)
		for column := range p.size.Width() {
			mark := '.'
			if owner, taken := p.Owner(p.size.Named(column, row)); taken {
				mark = rune("XO"[owner])
			}
			fmt.Fprintf(&out, " %c", mark)
		}
		fmt.Fprintf(&out, "  %d\n", row+1)
	}
	fmt.Fprintf(&out, "%*s%s\n", p.size.Height()+3, "", &letters)
	return out.String()
}
