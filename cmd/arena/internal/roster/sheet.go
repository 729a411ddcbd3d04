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

// sheet is a roster's cells. Its first row is the header.
type sheet struct {
	above string // any titles before the header
	comma rune
	rows  [][]string
	lines []int // where each row starts
}

var errNoHeader = errors.New("no row has the column names name and cmd; a roster is a CSV file that starts with them")

// readSheet finds the header, and takes its separator for the rest.
func readSheet(text string) (*sheet, error) {
	if strings.HasPrefix(text, "PK\x03\x04") {
		return nil, errors.New("it is a spreadsheet's own file; save it as CSV")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text + "\n")
	at := 0
	for line := range strings.Lines(text) {
		for _, comma := range ",;\t" {
			if s := (&sheet{above: text[:at], comma: comma}); s.isHeader(line) {
				err := s.split(text[at:], false)
				if errors.Is(err, csv.ErrBareQuote) { // a quote typed inside a cell
					err = s.split(text[at:], true)
				}
				return s, err
			}
		}
		at += len(line)
	}
	return nil, errNoHeader
}

// Begins reports whether some text is the start of a roster.
func Begins(text string) bool {
	s, _ := readSheet(text)
	return s != nil
}

func (s *sheet) reader(text string, lazyQuotes bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = s.comma, -1, lazyQuotes, s.comma != '\t'
	return reader
}

func (s *sheet) isHeader(line string) bool {
	if !strings.Contains(strings.ToLower(line), "cmd") {
		return false
	}
	row, _ := s.reader(line, true).Read()
	return columnOf(row, "name") >= 0 && columnOf(row, "cmd") >= 0
}

func (s *sheet) split(text string, lazyQuotes bool) error {
	s.rows, s.lines = nil, nil
	// Empty lines stand for the titles, so that the lines keep their numbers.
	reader := s.reader(strings.Repeat("\n", strings.Count(s.above, "\n"))+text, lazyQuotes)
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
		s.rows, s.lines = append(s.rows, row), append(s.lines, line)
	}
}

func keyOf(title string) string { return strings.ToLower(strings.TrimSpace(title)) }

func columnOf(header []string, key string) int {
	return slices.IndexFunc(header, func(title string) bool { return keyOf(title) == key })
}

// cell returns a row's first cell under a key, or nothing.
func (s *sheet) cell(row int, key string) string {
	if column := columnOf(s.rows[0], key); column >= 0 && column < len(s.rows[row]) {
		return strings.TrimSpace(s.rows[row][column])
	}
	return ""
}

// set adds the column if need be.
func (s *sheet) set(row int, key, value string) {
	if columnOf(s.rows[0], key) < 0 {
		s.rows[0] = append(s.rows[0], key)
	}
	for len(s.rows[row]) < len(s.rows[0]) {
		s.rows[row] = append(s.rows[row], "")
	}
	s.rows[row][columnOf(s.rows[0], key)] = value
}

func (s *sheet) String() string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = s.comma
	_ = writer.WriteAll(s.rows) // a Builder does not fail
	return s.above + text.String()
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
