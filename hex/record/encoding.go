package record

import (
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
	if utf8.ValidString(text) {
		return text, nil // editors convert a file and leave its CA
	}
	// FF[4]'s default. Release 0.1.0 copied such bytes into files that it marked as UTF-8.
	name := "ISO-8859-1"
	if declared := charsetProperty.FindStringSubmatch(text); declared != nil && !strings.EqualFold(declared[1], "UTF-8") {
		name = declared[1]
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", fmt.Errorf("CA[%.40s] is not a known encoding; save the file as UTF-8", name)
	}
	return encoding.NewDecoder().String(text)
}
