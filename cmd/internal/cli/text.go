package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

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

// WriteText replaces a file whole, so that a failure leaves the old one. A
// device, pipe or link is written in place.
func WriteText(path, text string) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, []byte(text), 0o644)
	}
	part, err := os.CreateTemp(filepath.Dir(path), ".part")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(part.Name())
	_, err = part.WriteString(text)
	_ = part.Chmod(0o644) // some file systems have no modes
	if err := errors.Join(err, part.Close()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return os.Rename(part.Name(), path)
}
