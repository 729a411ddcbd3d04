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

// sheet is a roster's cells, with any rows above its header.
type sheet struct {
	comma  rune
	rows   [][]string
	lines  []int // where each row starts
	header int
}

var errNoHeader = errors.New("no row has the column names name and cmd; a roster is a CSV file that starts with them")

// readSheet takes the separator that gives it a header.
func readSheet(text string) (*sheet, error) {
	if strings.HasPrefix(text, "PK\x03\x04") {
		return nil, errors.New("it is a spreadsheet's own file; save it as CSV")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for _, comma := range ",;\t" {
		s, err := split(text, comma, false)
		if errors.Is(err, csv.ErrBareQuote) || s.header < 0 { // a quote typed inside a cell, or in a title
			s, err = split(text, comma, true)
		}
		if s.header >= 0 {
			return s, err
		}
	}
	return nil, errNoHeader
}

// Begins reports whether some text is the start of a roster.
func Begins(text string) bool {
	s, _ := readSheet(text)
	return s != nil
}

func split(text string, comma rune, lazyQuotes bool) (*sheet, error) {
	s, reader := &sheet{comma: comma, header: -1}, csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = comma, -1, lazyQuotes, comma != '\t'
	for {
		row, err := reader.Read()
		if err == io.EOF {
			return s, nil
		} else if err != nil {
			return s, err
		}
		line, _ := reader.FieldPos(0)
		s.rows, s.lines = append(s.rows, row), append(s.lines, line)
		if s.header < 0 && columnOf(row, "name") >= 0 && columnOf(row, "cmd") >= 0 {
			s.header = len(s.rows) - 1
		}
	}
}

func keyOf(title string) string { return strings.ToLower(strings.TrimSpace(title)) }

func columnOf(header []string, key string) int {
	return slices.IndexFunc(header, func(title string) bool { return keyOf(title) == key })
}

// cell returns a row's first cell under a key, or nothing.
func (s *sheet) cell(row int, key string) string {
	if column := columnOf(s.rows[s.header], key); column >= 0 && column < len(s.rows[row]) {
		return strings.TrimSpace(s.rows[row][column])
	}
	return ""
}

// set adds the column if need be.
func (s *sheet) set(row int, key, value string) {
	if columnOf(s.rows[s.header], key) < 0 {
		s.rows[s.header] = append(s.rows[s.header], key)
	}
	for len(s.rows[row]) < len(s.rows[s.header]) {
		s.rows[row] = append(s.rows[row], "")
	}
	s.rows[row][columnOf(s.rows[s.header], key)] = value
}

func (s *sheet) String() string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = s.comma
	_ = writer.WriteAll(s.rows) // a Builder does not fail
	return text.String()
}

func (s *sheet) errorAt(row int, err error) error {
	return fmt.Errorf("line %d: %w", s.lines[row], err)
}

// Write writes a roster's text, after a byte-order mark if Excel would otherwise garble it.
func Write(w io.Writer, text string) error {
	if utf8.ValidString(text) && utf8.RuneCountInString(text) < len(text) {
		text = "\ufeff" + text
	}
	_, err := io.WriteString(w, text)
	return err
}
