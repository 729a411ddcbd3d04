package dc3

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bitply/bitboard"
)

// textRow is one row of a written board.
type textRow struct {
	line int
	text string
}

// ParsePosition reads a board, whose size it takes from the rows. White is 0 or
// O, black is 1 or X, and an empty square is blank, _ or a dot. Commas,
// semicolons or tabs part the squares; if empty squares are marked, spaces or
// nothing will do. Rows end at a line break or a slash. Column and row numbers,
// trailing commas, blank lines, lines that start with #, code fences, and words
// above and below the board are skipped, unless those give the other side the move.
// So are spare empty rows, where it is clear which they are.
func ParsePosition(text string, turn Color) (Position, error) {
	p, err := parsePosition(text, turn)
	// A line of tabs is a blank line, unless the board needs it as an empty row.
	if err != nil && tabRow.MatchString(text) {
		if p, again := parsePosition(tabRow.ReplaceAllStringFunc(text, func(row string) string { return strings.ReplaceAll(row, "\t", ",") }), turn); again == nil {
			return p, nil
		}
	}
	return p, err
}

func parsePosition(text string, turn Color) (Position, error) {
	rows, titled, err := splitRows(text, turn)
	if err != nil {
		return Position{}, err
	}
	header := ""
	if i := slices.IndexFunc(rows, func(row textRow) bool { return !isEmptyRow(row) }); i >= 0 && isColumnHeader(rows[i]) {
		header, rows = rows[i].text, rows[i+1:]
	}
	if len(rows) == 0 {
		return Position{}, errors.New("there is no board: the text is empty, or all words")
	}
	var p Position
	err = fmt.Errorf("the board has %d rows; a 5x4 board has 4 and a 7x6 board has 6", len(rows))
	for board := range Board(2) {
		if len(rows) == board.Grid().Height() {
			if p, err = parseRows(rows, header, board, turn); err == nil {
				return p, nil
			}
		}
	}
	var readings []Position
	wide := slices.ContainsFunc(rows, func(row textRow) bool { return len(splitCells(row.text, 0)) > Small.Grid().Width() })
	for board := range Board(2) {
		for _, part := range withoutSpareRows(rows, board.Grid().Height(), header != "", titled) {
			if p, partErr := parseRows(part, header, board, turn); partErr == nil {
				readings = append(readings, p)
			} else if wide == (board == Large) {
				err = partErr // of the board that was more likely meant
			}
		}
	}
	switch len(readings) {
	case 0:
		return Position{}, err
	case 1:
		return readings[0], nil
	}
	return Position{}, fmt.Errorf("the board has %d rows, and it is not clear which of the empty ones belong to it; remove the others, or number the rows", len(rows))
}

// withoutSpareRows returns each way to leave a board's height by dropping empty rows. The board
// starts at the top if that is a header, or if it has no title and most empty rows lie under it.
func withoutSpareRows(rows []textRow, height int, underHeader, titled bool) (parts [][]textRow) {
	above, end := 0, len(rows)
	for above < end && isEmptyRow(rows[above]) {
		above++
	}
	for above < end && isEmptyRow(rows[end-1]) {
		end--
	}
	if underHeader || !titled && above <= len(rows)-end && end <= height {
		above = 0
	}
	for top := max(end-height, 0); top <= min(above, len(rows)-height) && above < end; top++ {
		parts = append(parts, rows[top:top+height])
	}
	return parts
}

func parseRows(rows []textRow, header string, board Board, turn Color) (Position, error) {
	width := board.Grid().Width()
	squares, err := splitSquares(rows, header, board)
	if err != nil {
		return Position{}, err
	}

	var pieces [2]bitboard.Set64
	for y, row := range rows {
		for x, cell := range squares[y] {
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

var (
	// caption matches a word, a board's size or a ruled line, which no row has.
	caption = regexp.MustCompile(`(?i)[^\PLox]\pL|\pL[^\PLox]|[57] ?[x×] ?[46]|^[-=\s]+$`)
	// boardFence matches Markdown's line before or after code, if no board is on it.
	boardFence = regexp.MustCompile("^(```+|~~~+) *(\\pL[\\pL\\d]*)?$")
	// tabRow matches an empty row as a spreadsheet copies it.
	tabRow = regexp.MustCompile(`(?m)^( *\t){4,} *\r?$`)
	// mover finds the side that a caption gives the move.
	mover = regexp.MustCompile(`(?i)(white|black)(?: is)?(?: to (?:move|play)|['’]s (?:move|turn))|(?:to move|to play|turn)[:\s]+(white|black)`)
)

// isCaption leaves a row with one bad square to be reported as such.
func isCaption(line string) bool {
	cells := strings.Split(strings.ReplaceAll(line, ";", ","), ",")
	hasPiece := slices.ContainsFunc(cells, func(cell string) bool {
		return slices.Contains([]string{"0", "1", "O", "X"}, strings.ToUpper(strings.TrimSpace(cell)))
	})
	return caption.MatchString(line) && !(hasPiece && len(cells) >= Small.Grid().Width())
}

func isEmptyRow(row textRow) bool { return strings.TrimFunc(row.text, isSeparator) == "" }

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }

// maxBoardBytes bounds the lines that are not blank or comments, whose squares take far more memory.
const maxBoardBytes = 64 << 10

// contentLines yields the lines that are not blank, comments or code fences, with their numbers.
func contentLines(text string, fence *regexp.Regexp) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n") {
			number++
			if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed[0] != '#' && !fence.MatchString(trimmed) && !yield(number, line) {
				return
			}
		}
	}
}

// splitRows returns what lies between the captions, and whether any was above.
func splitRows(text string, turn Color) (rows []textRow, titled bool, err error) {
	var lines []textRow
	size := 0
	for number, line := range contentLines(strings.ReplaceAll(text, `"`, ""), boardFence) {
		if size += len(line); size > maxBoardBytes {
			return nil, false, fmt.Errorf("line %d: the text is too long for a board, at over %d KB", number, maxBoardBytes>>10)
		}
		lines = append(lines, textRow{number, strings.ReplaceAll(line, "`", "")})
	}
	first, end := 0, len(lines)
	for i := 0; i < end && (isCaption(lines[i].text) || isEmptyRow(lines[i])); i++ {
		if !isEmptyRow(lines[i]) {
			first = i + 1
		}
	}
	for i := end - 1; i >= first && (isCaption(lines[i].text) || isEmptyRow(lines[i])); i-- {
		if !isEmptyRow(lines[i]) {
			end = i
		}
	}
	for _, line := range lines[first:end] {
		for row := range strings.SplitSeq(line.text, "/") {
			rows = append(rows, textRow{line.line, row})
		}
	}
	for _, line := range slices.Concat(lines[:first], lines[end:]) {
		if said := mover.FindStringSubmatch(line.text); said != nil && len(rows) > 0 && !strings.EqualFold(said[1]+said[2], turn.String()) {
			return nil, false, fmt.Errorf("line %d says that %v is to move, but the turn is set to %v", line.line, turn.Other(), turn)
		}
	}
	return rows, first > 0, nil
}

func isColumnHeader(row textRow) bool {
	digits := strings.Join(strings.FieldsFunc(row.text, isSeparator), "")
	return digits == "12345" || digits == "1234567"
}

// splitSquares returns each row's squares, without its number or trailing commas.
func splitSquares(rows []textRow, header string, board Board) ([][]string, error) {
	width := board.Grid().Width()
	// A 1 could be a row number or a black piece, but a 2 can only be a number.
	numbered := strings.HasPrefix(strings.TrimSpace(rows[1].text), "2")
	squares := make([][]string, len(rows))
	for y, row := range rows {
		text := row.text
		if numbered {
			rest, found := strings.CutPrefix(strings.TrimLeftFunc(text, unicode.IsSpace), strconv.Itoa(y+1))
			if !found {
				return nil, fmt.Errorf("line %d: the rows are numbered, but this one does not start with %d", row.line, y+1)
			}
			text = strings.TrimLeft(rest, ":| ")
		}
		squares[y] = splitCells(text, width)
	}
	if numbered {
		if err := dropNumberColumn(squares, rows, header, width); err != nil {
			return nil, err
		}
	}
	for y, cells := range squares {
		// Empty rows of tabs are skipped as blank lines, so these may be four of the large board's six.
		clipped := len(cells) == Large.Grid().Width() && board == Small && !strings.ContainsAny(rows[y].text, ",;")
		if len(cells) < width || clipped || !allBlank(cells[width:]) {
			return nil, fmt.Errorf("line %d: row %d has %d squares, but a board of %d rows has %d in each", rows[y].line, y+1, len(cells), len(rows), width)
		}
		squares[y] = cells[:width]
	}
	return squares, nil
}

func splitCells(row string, width int) []string {
	marks := strings.TrimRight(strings.Join(strings.Fields(row), ""), ",;")
	switch {
	case len(marks) == width && !strings.ContainsAny(marks, ",;") && !strings.Contains(row, "\t"):
	case strings.ContainsAny(row, ",;"):
		return strings.Split(strings.ReplaceAll(row, ";", ","), ",")
	case strings.Contains(row, "\t") && !strings.ContainsAny(row, "_."):
		return strings.Split(row, "\t")
	}
	return strings.Split(marks, "")
}

func allBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// dropNumberColumn removes the cell that a row's number leaves where, as in a
// spreadsheet, a comma follows it. Such a row looks much like one with an empty
// first square and a trailing comma, so the whole board decides.
func dropNumberColumn(squares [][]string, rows []textRow, header string, width int) error {
	possible, certain := true, false
	for y, cells := range squares {
		spare := len(cells) > width && allBlank(cells[:1])
		text := strings.TrimLeftFunc(rows[y].text, unicode.IsSpace)
		possible = possible && spare
		certain = certain || spare && (strings.ContainsAny(text[1:2], ",;\t") || cells[len(cells)-1] != "" || !allBlank(cells[width:]))
	}
	if possible && !certain {
		if header == "" {
			return errors.New("a comma may follow each row's number or trail each row; remove the numbers, or the trailing commas")
		}
		certain = strings.ContainsAny(strings.TrimSpace(header)[:1], ",;")
	}
	for y, cells := range squares {
		if possible && certain || len(cells) > width && allBlank(cells[:1]) && !allBlank(cells[width:]) {
			squares[y] = cells[1:]
		}
	}
	return nil
}
