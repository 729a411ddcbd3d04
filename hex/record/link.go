package record

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

var (
	// After the # come the size, a view that changes nothing, and the moves.
	linkForm = regexp.MustCompile(`^[^#]*#(\d+)(?:x(\d+))?[a-z0-9]*(?:,(.*))?$`)
	linkMove = regexp.MustCompile(`^(?i:[a-z]\d+|:[sp]|:[rf][bw]|swap|,)`)
)

// linkText joins a link that was wrapped, and undoes percent escapes.
func linkText(text string) string {
	text = strings.Trim(strings.Join(strings.Fields(text), ""), `<>"'`)
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// IsLink reports whether text has the form of a hexworld or trmph link.
func IsLink(text string) bool { return linkForm.MatchString(strings.ToLower(linkText(text))) }

// sizer checks a board against a limit.
type sizer func(width, height int) (rules.Size, error)

func (newSize sizer) parse(width, height string) (rules.Size, error) {
	w, errWidth := strconv.Atoi(strings.TrimSpace(width))
	h, errHeight := strconv.Atoi(strings.TrimSpace(cmp.Or(height, width)))
	if errWidth != nil || errHeight != nil {
		return rules.Size{}, fmt.Errorf("%.20q is not a board size", strings.TrimSuffix(width+":"+height, ":"))
	}
	return newSize(w, h)
}

func parseLink(text string, newSize sizer) (Source, error) {
	text = linkText(text)
	parts := linkForm.FindStringSubmatch(strings.ToLower(text))
	size, err := newSize.parse(parts[1], parts[2])
	if err != nil {
		return Source{}, err
	}
	d := Source{Game: NewGame(rules.NewPosition(size)), Shown: -1}
	_, fragment, _ := strings.Cut(text, "#")
	for _, rest, _ := strings.Cut(fragment, ","); rest != ""; {
		word := linkMove.FindString(rest)
		switch {
		case word == "":
			err = fmt.Errorf("%.12q is not a move", rest)
		case word == ",": // the moves after a second comma have been taken back
			d.Shown = d.Len()
		default:
			err = d.playLinked(word)
		}
		if err != nil {
			return Source{}, fmt.Errorf("move %d of the link: %w", d.Len()+1, err)
		}
		rest = rest[len(word):]
	}
	if d.Shown < 0 {
		d.Shown = d.Len()
	}
	return d, nil
}

func (g *Game) playLinked(word string) error {
	player, lower := g.Position().Turn(), strings.ToLower(word)
	switch {
	case word == ":S":
		word = kindNames[SwapSides]
	case lower == ":s" || lower == "swap":
		word = kindNames[SwapPieces]
	case lower == ":p":
		word = kindNames[Pass]
	case word[0] == ':': // resigning and forfeiting name their player
		player, _ = rules.ParsePlayer(word[2:])
		word = kindNames[Resign]
	}
	move, err := ParsePly(g.Position().Size(), player, word)
	if err != nil {
		return err
	}
	return g.Play(move)
}
