package record

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

// defaultSide is the board of SGF, hexworld and playhex when they are given none.
const defaultSide = 11

const (
	linkView  = `(?:[rc]\d+|[mn])*`
	linkMoves = `[a-z]\d+|:[sp]|:[rf][bw]|swap|,`
)

var (
	// After the # come the size, a view that changes nothing, and the moves.
	linkForm = regexp.MustCompile(`^(?i:(\d+)(?:x(\d+))?[a-z0-9]*|` + linkView + `)(?:,(.*))?$`)
	linkMove = regexp.MustCompile(`^(?i:` + linkMoves + `)`)
)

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

// parseLink reads what follows a link's #.
func parseLink(fragment string, newSize sizer) (Source, error) {
	parts := linkForm.FindStringSubmatch(fragment)
	size, err := newSize.parse(cmp.Or(parts[1], strconv.Itoa(defaultSide)), parts[2])
	if err != nil {
		return Source{}, err
	}
	d := Source{Game: NewGame(rules.NewPosition(size)), Shown: -1}
	for rest := parts[3]; rest != ""; {
		word := linkMove.FindString(rest)
		switch {
		case word == "":
			err = fmt.Errorf("%.12q is not a move", rest)
		case word != ",":
			err = d.playWord(word)
		case d.Shown < 0 || rest != ",": // the moves after a second comma have been taken back
			d.Shown = d.Len()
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

// playWord plays a move of a link or a list.
func (g *Game) playWord(word string) error {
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
