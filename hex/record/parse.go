package record

import (
	"errors"
	"strings"

	"bitply/bitboard"
	"bitply/hex/internal/request"
)

// Document is a parsed text.
type Document struct {
	*Record
	// Shown is the number of moves up to the position that the text points at. A
	// link can list more.
	Shown int
	// Request says that the text was a tournament request, which may ban cells.
	Request bool
	Banned  bitboard.Set128
}

// Parse reads SGF, a hexworld or trmph link, or a tournament request.
func Parse(text string) (d Document, err error) {
	text = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(text)
	switch words := strings.Fields(text); {
	case len(words) == 0:
		return d, errors.New("it is empty")
	case strings.EqualFold(words[0], "move"):
		r, err := request.Parse(text)
		return Document{Record: New(r.Position), Request: true, Banned: r.Banned}, err
	case sgfStart.MatchString(text):
		if d.Record, err = parseSGF(text); err == nil {
			d.Shown = d.Len()
		}
		return d, err
	case IsLink(text):
		return parseLink(text)
	}
	return d, errors.New(`it is not SGF, which starts with "(;", nor a link with a "#", nor a request that starts with "move"`)
}
