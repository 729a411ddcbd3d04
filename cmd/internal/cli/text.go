package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTextBytes is the largest text file that is read.
const MaxTextBytes = 4 << 20

// Decode turns a whole file into UTF-8. A byte-order mark decides, and is dropped. Without
// one, a file that is not UTF-8 is Windows-1252, which Excel and Notepad write.
func Decode(raw []byte) string {
	text, _ := DecodeAs(raw, func([]byte) string { return "windows-1252" })
	return text
}

// DecodeAs is [Decode] for a file that names the encoding to take in place of Windows-1252.
// The name does not overrule UTF-8, since editors convert a file and leave the name in it.
func DecodeAs(raw []byte, declared func(raw []byte) string) (string, error) {
	// The library looks at 1024 bytes less their last letter, so it gets those that say something.
	telling := raw[max(bytes.IndexFunc(raw, func(r rune) bool { return r >= utf8.RuneSelf }), 0):]
	_, name, _ := charset.DetermineEncoding(append(slices.Clip(telling[:min(len(telling), 1024)]), '\n'), "")
	if name == "windows-1252" {
		name = declared(raw)
	}
	encoding, _ := charset.Lookup(name)
	if encoding == nil {
		return "", fmt.Errorf("%.60q is not one known encoding; save the file as UTF-8", name)
	}
	var text strings.Builder
	text.Grow(len(raw))
	_, err := io.Copy(&text, encoding.NewDecoder().Reader(bytes.NewReader(raw)))
	return strings.TrimPrefix(text.String(), "\ufeff"), err
}

// Decoded is for a stream, whose answer cannot wait for more bytes. It only obeys a byte-order mark.
func Decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// ReadBytes reads a file of at most limit bytes, or standard input if path is "-".
func ReadBytes(path string, limit int) ([]byte, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, BadInput(err)
		}
		defer file.Close()
	}
	tooLarge := BadInputf("%s is larger than %d MB", file.Name(), limit>>20)
	if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
		return nil, tooLarge
	}
	raw, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(raw) > limit {
		return nil, tooLarge
	}
	return raw, BadInput(err)
}

// ReadText is [ReadBytes] and then [Decode].
func ReadText(path string) (string, error) {
	raw, err := ReadBytes(path, MaxTextBytes)
	return Decode(raw), err
}

// ParseFile reads a file with ReadText, and names it in any error from parse.
func ParseFile[T any](path string, parse func(string) (T, error)) (value T, err error) {
	text, err := ReadText(path)
	if err != nil {
		return value, err
	}
	value, err = parse(text)
	return value, InFile(path, err)
}

// InFile makes an error bad input that names its file. Nil stays nil.
func InFile(path string, err error) error {
	if err == nil {
		return nil
	}
	if path == "-" {
		path = "standard input"
	}
	return BadInputf("%s: %w", path, err)
}
