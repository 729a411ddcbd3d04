package record

import (
	"errors"
	"strings"

	"bitply/hex/internal/request"
	"bitply/hex/rules"
)

// Source is a parsed text.
type Source struct {
	*Game
	// Shown is the number of moves up to the position that the text points at. A
	// link can list more.
	Shown int
	// Request says that the text was a tournament request, which may ban cells.
	Request bool
	Banned  rules.Cells
}

// Read reads SGF, a hexworld or trmph link, or a tournament request.
func Read(text string) (Source, error) { return read(text, rules.NewSize) }

func read(text string, newSize sizer) (d Source, err error) {
	text = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(text)
	switch words := strings.Fields(text); {
	case len(words) == 0:
		return d, errors.New("it is empty")
	case strings.EqualFold(words[0], "move"):
		r, err := request.Parse(text, newSize)
		return Source{Game: NewGame(r.Position), Request: true, Banned: r.Banned}, err
	case sgfStart.MatchString(text):
		if d.Game, err = parseSGF(text, newSize); err == nil {
			d.Shown = d.Len()
		}
		return d, err
	case IsLink(text):
		return parseLink(text, newSize)
	}
	return d, errors.New(`it is not SGF, which starts with "(;", nor a link with a "#", nor a request that starts with "move"`)
}
