package dc3

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"bitply/bitboard"
)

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

// textRow is one row of a written board.
type textRow struct {
	line int
	text string
}

// ParsePosition reads a board, whose size it takes from the rows. White is 0 or
// O, black is 1 or X, and an empty square is blank, _ or a dot. Commas,
// semicolons or tabs part the squares; if empty squares are marked, spaces or
// nothing will do. Rows end at a line break or a slash. Column and row numbers,
// blank lines and lines that start with # are skipped.
func ParsePosition(text string, turn Color) (Position, error) {
	rows := splitRows(text)
	if len(rows) > 0 && isColumnHeader(rows[0].text) {
		rows = rows[1:]
	}
	board, err := boardWithRows(len(rows))
	if err != nil {
		return Position{}, err
	}
	width := board.Grid().Width()
	// A 1 could be a row number or a black piece, but a 2 can only be a number.
	numbered := strings.HasPrefix(strings.TrimSpace(rows[1].text), "2")

	var pieces [2]bitboard.Set64
	for y, row := range rows {
		cells, err := splitCells(row.text, y+1, numbered, board)
		if err != nil {
			return Position{}, fmt.Errorf("line %d: %w", row.line, err)
		}
		for x, cell := range cells {
			switch strings.ToUpper(strings.TrimSpace(cell)) {
			case "0", "O":
				pieces[White] |= bitboard.Cell64(y*width + x)
			case "1", "X":
				pieces[Black] |= bitboard.Cell64(y*width + x)
			case "", "_", ".":
			default:
				return Position{}, fmt.Errorf("line %d: column %d holds %.20q; write 0 or O for white, 1 or X for black, and a blank, _ or . for empty",
					row.line, x+1, strings.TrimSpace(cell))
			}
		}
	}
	return NewPosition(board, pieces[White], pieces[Black], turn)
}

func splitRows(text string) []textRow {
	text = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n", `"`, "").Replace(text)
	var rows []textRow
	for i, line := range strings.Split(text, "\n") {
		if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
			continue
		}
		for row := range strings.SplitSeq(line, "/") {
			rows = append(rows, textRow{i + 1, row})
		}
	}
	return rows
}

func isColumnHeader(row string) bool {
	digits := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == ',' || r == ';' {
			return -1
		}
		return r
	}, row)
	return digits == "12345" || digits == "1234567"
}

func boardWithRows(rows int) (Board, error) {
	for _, b := range []Board{Small, Large} {
		if b.Grid().Height() == rows {
			return b, nil
		}
	}
	if rows == 0 {
		return Small, errors.New("there is no board: the text is empty")
	}
	return Small, fmt.Errorf("the board has %d rows; a 5x4 board has 4 and a 7x6 board has 6", rows)
}

func splitCells(row string, number int, numbered bool, board Board) ([]string, error) {
	width := board.Grid().Width()
	if numbered {
		rest, found := strings.CutPrefix(strings.TrimLeftFunc(row, unicode.IsSpace), strconv.Itoa(number))
		if !found {
			return nil, fmt.Errorf("the rows are numbered, but this one does not start with %d", number)
		}
		row = strings.TrimLeft(rest, ":| ")
	}
	var cells []string
	switch marks := strings.Join(strings.Fields(row), ""); {
	case strings.ContainsAny(row, ",;"):
		cells = strings.Split(strings.ReplaceAll(row, ";", ","), ",")
	case strings.Contains(row, "\t") && !strings.ContainsAny(row, "_."):
		cells = strings.Split(row, "\t")
	default:
		cells = strings.Split(marks, "")
	}
	// A spreadsheet gives the row number a column of its own.
	if numbered && len(cells) == width+1 && strings.TrimSpace(cells[0]) == "" {
		cells = cells[1:]
	}
	if len(cells) != width {
		return nil, fmt.Errorf("row %d has %d squares, but a board of %d rows has %d in each", number, len(cells), board.Grid().Height(), width)
	}
	return cells, nil
}
