package record

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

var charsetProperty = pattern(`(?i)[;\]]\s*CA\s*\[\s*([\w:.-]+)\s*\]`)

// Charset returns the encoding that a file's CA names, or both if two games disagree. Decoding
// must come before [Read], since the second byte of a character in Shift JIS can be a bracket.
func Charset(raw []byte) string {
	name := "windows-1252" // which holds SGF's default, ISO-8859-1
	// ASCII needs no name, unless it has the escape of ISO-2022-JP.
	if !slices.ContainsFunc(raw, func(b byte) bool { return b > unicode.MaxASCII }) && !bytes.Contains(raw, []byte("\x1b$")) {
		return name
	}
	// Stored files of bitply's may hold bytes that it copied from a file in that default.
	if bytes.HasPrefix(raw, []byte("(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]")) {
		return name
	}
	for first := true; ; first = false {
		at := charsetProperty().FindSubmatchIndex(raw)
		if at == nil {
			return name
		}
		declared := string(raw[at[2]:at[3]])
		if !first && !strings.EqualFold(name, declared) {
			return name + " and " + declared
		}
		name, raw = declared, raw[at[1]:]
	}
}
