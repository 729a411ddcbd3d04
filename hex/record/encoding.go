package record

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

var charsetProperty = regexp.MustCompile(`(?i)[;\]]\s*CA\s*\[\s*([\w:.-]+)\s*\]`)

// decode turns SGF into UTF-8. It comes before parsing, since the second byte of a
// character in Shift JIS, GBK or Big5 can be a bracket or a backslash.
func decode(text string) (string, error) {
	// Editors convert a file and leave its CA. Only ISO-2022-JP looks like UTF-8 as it is.
	if utf8.ValidString(text) && !strings.Contains(text, "\x1b$") {
		return text, nil
	}
	name := ""
	for _, declared := range charsetProperty.FindAllStringSubmatch(text, -1) {
		if name = cmp.Or(name, declared[1]); !strings.EqualFold(name, declared[1]) {
			return "", fmt.Errorf("it has two encodings, CA[%.40s] and CA[%.40s]; give each game a file of its own", name, declared[1])
		}
	}
	// FF[4]'s default. Release 0.1.0 copied such bytes into files that it marked as UTF-8.
	if name == "" || strings.EqualFold(name, "UTF-8") {
		name = "ISO-8859-1"
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", fmt.Errorf("CA[%.40s] is not a known encoding; save the file as UTF-8", name)
	}
	return encoding.NewDecoder().String(text)
}
