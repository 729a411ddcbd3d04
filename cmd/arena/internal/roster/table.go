package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// table is a roster's cells. Its first row is the header.
type table struct {
	above string // any titles before the header
	comma rune
	rows  [][]string
	lines []int // where each row starts
}

var errNoHeader = errors.New("no row has the column names name and cmd; a roster is a CSV file that starts with them")

// readTable finds the header, and takes its separator for the rest.
func readTable(text string) (*table, error) {
	if strings.HasPrefix(text, "PK\x03\x04") {
		return nil, errors.New("it is a spreadsheet's own file; save it as CSV")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text + "\n")
	at := 0
	for line := range strings.Lines(text) {
		for _, comma := range ",;\t" {
			if t := (&table{above: text[:at], comma: comma}); t.isHeader(line, text[at:min(at+maxHeaderBytes, len(text))]) {
				err := t.split(text[at:], false)
				if errors.Is(err, csv.ErrBareQuote) { // a quote typed inside a cell
					err = t.split(text[at:], true)
				}
				return t, err
			}
		}
		at += len(line)
	}
	return nil, errNoHeader
}

// Begins reports whether some text is the start of a roster.
func Begins(text string) bool {
	t, _ := readTable(text)
	return t != nil
}

func (t *table) reader(text string, lazyQuotes bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = t.comma, -1, lazyQuotes, t.comma != '\t'
	return reader
}

const maxHeaderBytes = 16 << 10

// isHeader reads on from a line, since a quoted title may have a line break.
func (t *table) isHeader(line, onward string) bool {
	if !strings.Contains(strings.ToLower(line), "cmd") && strings.Count(line, `"`)%2 == 0 {
		return false
	}
	row, _ := t.reader(onward, true).Read()
	return columnOf(row, "name") >= 0 && columnOf(row, "cmd") >= 0
}

func (t *table) split(text string, lazyQuotes bool) error {
	t.rows, t.lines = nil, nil
	// Empty lines stand for the titles, so that the lines keep their numbers.
	reader := t.reader(strings.Repeat("\n", strings.Count(t.above, "\n"))+text, lazyQuotes)
	for {
		row, err := reader.Read()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		if lazyQuotes && strings.HasSuffix(row[len(row)-1], "\n") { // it has taken in the rest of the file
			return fmt.Errorf("line %d: a quote is not closed", line)
		}
		t.rows, t.lines = append(t.rows, row), append(t.lines, line)
	}
}

func keyOf(title string) string { return strings.ToLower(strings.TrimSpace(title)) }

func columnOf(header []string, key string) int {
	return slices.IndexFunc(header, func(title string) bool { return keyOf(title) == key })
}

// cell returns a row's first cell under a key, or nothing.
func (t *table) cell(row int, key string) string {
	if column := columnOf(t.rows[0], key); column >= 0 && column < len(t.rows[row]) {
		return strings.TrimSpace(t.rows[row][column])
	}
	return ""
}

// set adds the column if need be.
func (t *table) set(row int, key, value string) {
	if t.cell(row, key) == value {
		return
	}
	if columnOf(t.rows[0], key) < 0 {
		t.rows[0] = append(t.rows[0], key)
	}
	for len(t.rows[row]) < len(t.rows[0]) {
		t.rows[row] = append(t.rows[row], "")
	}
	t.rows[row][columnOf(t.rows[0], key)] = value
}

func (t *table) String() string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = t.comma
	_ = writer.WriteAll(t.rows) // a Builder does not fail
	return t.above + text.String()
}

const byteOrderMark = "\ufeff"

// ForExcel puts a byte-order mark before a roster's text, if Excel would otherwise garble it.
func ForExcel(text string) string {
	if utf8.RuneCountInString(text) < len(text) {
		return byteOrderMark + text
	}
	return text
}
