package record

import (
	"regexp"
	"strings"
)

var (
	charsetProperty = regexp.MustCompile(`(?i)[;\]]\s*CA\s*\[\s*([\w:.-]+)\s*\]`)
	// beyondASCII has the escape with which ISO-2022-JP leaves ASCII.
	beyondASCII = regexp.MustCompile(`[^\x00-\x7f]|\x1b\$`)
)

// Charset returns the encoding that a file's CA names, or both if two games disagree. Decoding
// must come before [Read], since the second byte of a character in Shift JIS can be a bracket.
func Charset(raw []byte) string {
	name := "ISO-8859-1" // SGF's default
	if !beyondASCII.Match(raw) {
		return name
	}
	for first := true; ; first = false {
		at := charsetProperty.FindSubmatchIndex(raw)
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
