package arena

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

const maxLineBytes = 16 << 20

// recordReader takes in the lines of a match's or a tournament's files.
type recordReader interface {
	beginFile()
	readHeader(line []byte) error
	// readRecord reports whether the line is a game that an earlier file had.
	readRecord(line []byte) (repeated bool, err error)
}

// readLines gives a file to the reader that is chosen for its first line. It returns
// how many games were repeated, and how many bytes at the end are a torn line.
func readLines(r io.Reader, choose func(header []byte) recordReader) (repeated, torn int, err error) {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLineBytes)
	unended := false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		unended = advance > 0 && data[advance-1] != '\n'
		torn = advance
		return advance, line, err
	})
	var reader recordReader
	number := 1
	for ; scanner.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		cut := unended && !json.Valid(line)
		switch {
		case len(line) == 0:
		case bytes.Contains(line, []byte("}\r{")):
			err = errors.New("it holds several records parted by a bare CR; save the file with LF line endings")
		case cut && reader != nil:
			return repeated, torn, nil
		case cut && isCutHeader(line):
			return 0, 0, fmt.Errorf("%w: its first line is cut short", ErrEmpty)
		case reader == nil:
			reader = choose(line)
			reader.beginFile()
			err = reader.readHeader(line)
		default:
			var again bool
			if again, err = reader.readRecord(line); again {
				repeated++
			}
		}
		if err != nil {
			return 0, 0, fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return 0, 0, fmt.Errorf("line %d is longer than %d MB", number, maxLineBytes>>20)
	case err == nil && reader == nil:
		return 0, 0, ErrEmpty
	}
	return repeated, 0, scanner.Err()
}

// isCutHeader is strict, because a file that holds only a cut header is written over.
func isCutHeader(line []byte) bool {
	begins := func(format string) bool {
		start := []byte(`{"format":"` + format + `"`)
		return bytes.HasPrefix(start, line[:min(len(line), len(start))])
	}
	return slices.ContainsFunc([]string{formatName, tournamentFormat}, begins) &&
		json.NewDecoder(bytes.NewReader(line)).Decode(new(any)) == io.ErrUnexpectedEOF
}
