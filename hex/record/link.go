package record

import (
	"cmp"
	"errors"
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
	linkMoves = `[a-z]\d+|:[sp]|:[rf][bw]|swap|[,()]`
)

var (
	// After the # come the size, a view that changes nothing, and the moves.
	linkForm = regexp.MustCompile(`^(?i:(\d+)(?:x(\d+))?[a-z0-9]*|` + linkView + `)(?:,(.*))?$`)
	linkMove = regexp.MustCompile(`^(?i:` + linkMoves + `)`)
)

func parseSize(width, height string) (rules.Size, error) {
	w, errWidth := strconv.Atoi(strings.TrimSpace(width))
	h, errHeight := strconv.Atoi(strings.TrimSpace(cmp.Or(height, width)))
	if errWidth != nil || errHeight != nil {
		return rules.Size{}, fmt.Errorf("%.20q is not a board size", strings.TrimSuffix(width+":"+height, ":"))
	}
	return rules.NewSize(w, h)
}

// linkReader follows a link's moves. In hexata's, brackets after a move hold a variation in its place.
type linkReader struct {
	rest  string
	line  []Ply // the moves that lead here
	shown []Ply // the same at the comma that marks the position to show, or nil
	main  int   // how many of those are in the main line
}

// parseLink reads what follows a link's #.
func parseLink(fragment string) (Source, error) {
	parts := linkForm.FindStringSubmatch(fragment)
	size, err := parseSize(cmp.Or(parts[1], strconv.Itoa(defaultSide)), parts[2])
	if err != nil {
		return Source{}, err
	}
	r, game := linkReader{rest: parts[3]}, NewGame(rules.NewPosition(size))
	if err := r.follow(game, -1); err != nil {
		return Source{}, fmt.Errorf("move %d of the link: %w", len(r.line)+1, err)
	}
	if r.shown == nil {
		return Source{Game: game, Shown: game.Len()}, nil
	}
	return Source{Game: game, Shown: r.main, Aside: r.shown[r.main:]}, nil
}

// follow reads the main line if left is negative, or else a variation that left it after so many moves.
func (r *linkReader) follow(g *Game, left int) (err error) {
	for r.rest != "" && err == nil {
		word := linkMove.FindString(r.rest)
		main := left
		if left < 0 {
			main = g.Len()
		}
		switch r.rest = r.rest[len(word):]; {
		case word == "":
			err = fmt.Errorf("%.12q is not a move", r.rest)
		case word == ",":
			if r.shown == nil || strings.Trim(r.rest, ",") != "" { // the last may be a sentence's or an empty row's
				r.shown, r.main = append([]Ply{}, r.line...), main
			}
		case word == ")" && left >= 0 && g.Len() > 0:
			return nil
		case word == "(" && g.Len() > 0:
			err = r.vary(g, min(main, len(r.line)-1))
		case word == "(" || word == ")":
			err = errors.New("brackets must follow a move, and hold one")
		default:
			if err = g.playWord(g.Position().Turn(), word); err == nil {
				r.line = append(r.line, g.last().ply)
			}
		}
	}
	if err == nil && left >= 0 {
		err = errors.New("a variation has no closing )")
	}
	return err
}

// vary reads a variation in place of the game's last move.
func (r *linkReader) vary(g *Game, left int) error {
	before, earlier := &g.steps[g.Len()-1], len(r.line)-1
	side := &Game{steps: []step{{position: before.position}}}
	r.line = r.line[:earlier]
	if err := r.follow(side, left); err != nil {
		return err
	}
	text := side.variation("")
	if side.steps[0].variations != "" { // they are its siblings
		text = text[1 : len(text)-1]
	}
	before.variations += text
	r.line = append(r.line[:earlier], g.last().ply)
	return nil
}

// playWord plays a move of a link or a list.
func (g *Game) playWord(player rules.Player, word string) error {
	switch lower := strings.ToLower(word); {
	case word == ":S":
		word = kindNames[SwapSides]
	case lower == ":s" || lower == "swap":
		word = kindNames[SwapPieces]
	case lower == ":p":
		word = kindNames[Pass]
	case word[0] == ':': // resigning and forfeiting name their player
		player, _ = rules.ParsePlayer(word[2:])
		if word = kindNames[Resign]; lower[1] == 'f' {
			word = kindNames[Forfeit]
		}
	}
	move, err := ParsePly(g.Position().Size(), player, word)
	if err != nil {
		return err
	}
	return g.Play(move)
}
