package record

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

const (
	linkView  = `(?:[rc]\d+|[mn])*`
	linkMoves = `[a-z]\d+|:[sp]|:[rf][bw]|swap|[,()]`
)

var (
	// After the # come the size, a view that changes nothing, and the moves.
	linkForm  = pattern(`^(?i:(\d+)(?:x(\d+))?[a-z0-9]*|` + linkView + `)(?:,(.*))?$`)
	linkMove  = pattern(`^(?i:` + linkMoves + `)`)
	linkKinds = map[string]Kind{":s": SwapPieces, ":S": SwapSides, ":p": Pass, ":P": Pass, ":r": Resign, ":R": Resign, ":f": Forfeit, ":F": Forfeit}
)

// linkReader follows a link's moves. In hexata's, brackets after a move hold a variation in its place.
type linkReader struct {
	rest  string
	line  []Ply // the moves that lead here
	shown []Ply // the same at the comma that marks the position to show, or nil
}

// parseLink reads what follows a link's #.
func parseLink(fragment string) (Source, error) {
	parts := linkForm().FindStringSubmatch(fragment)
	size, err := parseSize(cmp.Or(parts[1], strconv.Itoa(defaultSide)), parts[2])
	if err != nil {
		return Source{}, err
	}
	r, s := linkReader{rest: parts[3]}, Source{Game: NewGame(rules.NewPosition(size))}
	if err := r.follow(s.Game, false); err != nil {
		return s, fmt.Errorf("move %d of the link: %w", len(r.line)+1, err)
	}
	if s.aside = r.shown; r.shown == nil {
		s.aside = r.line
	}
	for len(s.aside) > 0 && s.Shown < s.Len() && s.aside[0] == s.Ply(s.Shown) {
		s.Shown, s.aside = s.Shown+1, s.aside[1:]
	}
	return s, nil
}

// follow reads the main line, or a variation up to its closing bracket.
func (r *linkReader) follow(g *Game, inVariation bool) (err error) {
	for r.rest != "" && err == nil {
		word := linkMove().FindString(r.rest)
		switch r.rest = r.rest[len(word):]; {
		case word == "":
			err = fmt.Errorf("%.12q is not a move", r.rest)
		case word == ",":
			if r.shown == nil || strings.Trim(r.rest, ",") != "" { // the last may be a sentence's or an empty row's
				r.shown = append([]Ply{}, r.line...)
			}
		case word == ")" && inVariation && g.Len() > 0:
			return nil
		case word == "(" && g.Len() > 0:
			err = r.vary(g)
		case word == "(" || word == ")":
			err = errors.New("brackets must follow a move, and hold one")
		default:
			err = r.play(g, word)
		}
	}
	if err == nil && inVariation {
		err = errors.New("a variation has no closing )")
	}
	return err
}

func (r *linkReader) play(g *Game, word string) error {
	player := g.Position().Turn()
	if kind := linkKinds[word[:2]]; kind.GivesUp() { // these name their player
		player, word = playerOf(strings.ToUpper(word[2:])), kindNames[kind]
	} else if kind != Stone {
		word = kindNames[kind]
	}
	ply, err := g.PlayNamed(player, word)
	if err == nil {
		r.line = append(r.line, ply)
	}
	return err
}

// vary reads a variation in place of the game's last move.
func (r *linkReader) vary(g *Game) error {
	before, earlier := &g.steps[g.Len()-1], len(r.line)-1
	side := &Game{steps: []step{{position: before.position}}}
	r.line = r.line[:earlier]
	if err := r.follow(side, true); err != nil {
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
