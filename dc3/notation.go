package dc3

import "strings"

// String returns the board in the assignment's comma form, a line for each row.
func (p Position) String() string { return p.draw(' ', ",", "\n") + "\n" }

// Compact returns the board on one line, as in "0...1/1...0/0...1/1...0".
func (p Position) Compact() string { return p.draw('.', "", "/") }

func (p Position) draw(empty byte, betweenCells, betweenRows string) string {
	grid := p.board.Grid()
	var out strings.Builder
	for square := range grid.All().Cells() {
		if square%grid.Width() != 0 {
			out.WriteString(betweenCells)
		} else if square > 0 {
			out.WriteString(betweenRows)
		}
		switch {
		case p.pieces[White].Has(square):
			out.WriteByte('0')
		case p.pieces[Black].Has(square):
			out.WriteByte('1')
		default:
			out.WriteByte(empty)
		}
	}
	return out.String()
}
