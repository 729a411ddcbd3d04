package record

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"bitply/hex/rules"
)

// Source is a game as a text gave it.
type Source struct {
	*Game
	// Shown is how many of the game's moves lead to the position that the text points at.
	Shown int
	aside []Ply // the moves after those, if it points into a variation
	// Request says that the text was a tournament request, which may ban cells.
	Request bool
	Banned  rules.Cells
	// SwapRule says that the game comes from a site that always has the rule, so White could have swapped.
	SwapRule bool
}

// Show takes the game to the position that the text points at. A link, or SGF with IP, can list more moves.
func (s Source) Show() error {
	err := s.Rewind(s.Shown)
	for i := 0; i < len(s.aside) && err == nil; i++ {
		err = s.Play(s.aside[i])
	}
	return err
}

// ErrCollection is in the error for a text with several games, of which none was chosen.
var ErrCollection = errors.New("a second game starts here")

var (
	errAddress   = errors.New("the address holds no moves; download the game's SGF from that page, and give the file")
	address      = pattern(`(?i)\bhttps?://|\b(?:littlegolem\.net|playhex\.org)/`)
	requestStart = pattern(`^(?i)[\s,;"]*move[ \t,;"]*(?:\n|$)`)
)

const (
	maxPlainBytes = 4 << 20 // bounds the forms other than SGF
	defaultSide   = 11      // is the board of SGF, hexworld and playhex when they are given none
)

// Read reads one game: SGF, a hexworld or trmph link, a list of moves, or a tournament
// request. The text is UTF-8; see [Charset].
func Read(text string) (Source, error) { return ReadGame(text, 0) }

// ReadGame is [Read] for a text that may hold several games or links. They are numbered
// from 1, and 0 asks for the only one.
func ReadGame(text string, number int) (Source, error) {
	text = plainLines(text)
	game, head := choice(number), text[:min(len(text), MaxRequestBytes)]
	switch {
	case game < 0:
		return Source{}, fmt.Errorf("there is no game %d: the first is 1", number)
	case requestStart().MatchString(plainSpaces(head)):
		r, err := ParseRequest(head)
		return Source{Game: NewGame(r.Position), Request: true, Banned: r.Banned}, cmp.Or(err, game.among(1))
	case sgfStart().MatchString(text):
		return parseSGF(text, game)
	case len(text) > maxPlainBytes:
		return Source{}, fmt.Errorf("it is larger than %d MB, and is not SGF", maxPlainBytes>>20)
	}
	text = plainSpaces(text)
	switch width, height, moves := cutTitle(text); {
	case strings.TrimSpace(text) == "":
		return Source{}, errors.New("it is empty")
	case hasLink(text):
		return parseLinks(text, game)
	case listMove().MatchString(moves):
		s, err := parseList(width, height, moves)
		return s, cmp.Or(game.among(1), err)
	case address().MatchString(head):
		return Source{}, errAddress
	}
	return Source{}, errors.New(`it is not SGF, which starts with "(;", nor a link with a "#", nor a list of moves, nor a request that starts with "move"`)
}

// ReadAll gives each game of a text in turn, or why it cannot be read. It gives at least one.
func ReadAll(text string) iter.Seq2[Source, error] {
	return func(yield func(Source, error) bool) {
		text := plainLines(text)
		if s, err := Read(text); !errors.Is(err, ErrCollection) {
			yield(s, err)
		} else if sgfStart().MatchString(text) {
			for t, err := range trees(text) {
				if err == nil {
					s, err = t.game()
				} else {
					s, err = Source{}, fmt.Errorf("%w; any later games are not read", err)
				}
				if !yield(s, err) {
					return
				}
			}
		} else {
			for l := range countedLinks(plainSpaces(text)) {
				if s, err = (Source{}), l.err; err == nil {
					s, err = parseLink(l.fragment)
				}
				if !yield(s, err) {
					return
				}
			}
		}
	}
}

// IsInline tells a link or a list of moves from a file's name. One word, such as g1, is a name.
func IsInline(text string) bool {
	_, err := Read(text)
	hasGap := strings.ContainsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	return hasLink(plainLines(text)) || err == errAddress || err == nil && hasGap
}

// choice is a game's number.
type choice int

const onlyGame choice = 0

// among checks the choice against the number of games.
func (c choice) among(games int) error {
	if int(c) > games {
		return fmt.Errorf("there is no game %d: the last is %d", c, games)
	}
	return nil
}

func parseSize(width, height string) (rules.Size, error) {
	w, errWidth := strconv.Atoi(width)
	h, errHeight := strconv.Atoi(cmp.Or(height, width))
	if errWidth != nil || errHeight != nil {
		return rules.Size{}, fmt.Errorf("%.20q is not a board size", strings.TrimSuffix(width+":"+height, ":"))
	}
	return rules.NewSize(w, h)
}

// plainLines copies the text only if it has to.
func plainLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "\ufeff", ""), "\r\n", "\n"), "\r", "\n")
}

// plainSpaces is for text that was copied from a page or a word processor.
func plainSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && (unicode.IsSpace(r) || r == '\u200b') {
			return ' '
		}
		return r
	}, text)
}

// pattern compiles on first use. All of them at start-up would cost the tournament agent 0.7 ms.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
