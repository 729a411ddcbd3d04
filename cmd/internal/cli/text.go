package cli

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTextBytes is the largest board or game record that is read.
const MaxTextBytes = 4 << 20

// Decoded drops a byte-order mark, and turns UTF-16 that has one into UTF-8.
func Decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// ReadText reads a text file, or standard input if path is "-".
func ReadText(path string) (string, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", BadInput(err)
		}
		defer file.Close()
	}
	text, err := io.ReadAll(io.LimitReader(Decoded(file), MaxTextBytes+1))
	if len(text) > MaxTextBytes {
		err = fmt.Errorf("%s is larger than %d MB", file.Name(), MaxTextBytes>>20)
	}
	return string(text), BadInput(err)
}

// ParseFile reads a file with ReadText, and names it in any error from parse.
func ParseFile[T any](path string, parse func(string) (T, error)) (value T, err error) {
	text, err := ReadText(path)
	if err != nil {
		return value, err
	}
	if value, err = parse(text); err != nil {
		if path == "-" {
			path = "standard input"
		}
		return value, BadInputf("%s: %w", path, err)
	}
	return value, nil
}
