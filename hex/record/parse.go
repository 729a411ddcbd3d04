package record

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"bitply/hex/rules"
)

// Source is a parsed text.
type Source struct {
	*Game
	// Shown is the number of moves up to the position that the text points at. A
	// link, or SGF with IP, can list more.
	Shown int
	// Aside holds the moves that follow those, if the text points into a variation.
	Aside []Ply
	// Request says that the text was a tournament request, which may ban cells.
	Request bool
	Banned  rules.Cells
	// SwapRule says that the game comes from a site that always has the rule, so White could have swapped.
	SwapRule bool
}

// Show takes the game to the position that the text points at.
func (s Source) Show() error {
	err := s.Rewind(s.Shown)
	for i := 0; i < len(s.Aside) && err == nil; i++ {
		err = s.Play(s.Aside[i])
	}
	return err
}

// ErrAddress is the error for the address of a game's page, as on Little Golem or playhex.
var ErrAddress = errors.New("the address holds no moves; download the game's SGF from that page, and give the file")

// ErrCollection is in the error for a text with several games, of which none was chosen.
var ErrCollection = errors.New("a second game starts here")

// Read reads one game: SGF, a hexworld or trmph link, a list of moves, or a tournament
// request. The text is UTF-8; see [Charset].
func Read(text string) (Source, error) { return read(text, onlyGame) }

// ReadGame is [Read] for a text that may hold several games or links. They are numbered from 1.
func ReadGame(text string, number int) (Source, error) {
	if number < 1 {
		return Source{}, fmt.Errorf("there is no game %d: the first is 1", number)
	}
	return read(text, choice(number))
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

const noBreakSpace = "\u00a0"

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

var (
	requestStart = regexp.MustCompile(`^(?i)[\s,;"]*move[ \t,;"]*(?:\n|$)`)
	address      = regexp.MustCompile(`(?i)\bhttps?://|\b(?:littlegolem\.net|playhex\.org)/`)
)

// maxPlainBytes bounds the forms other than SGF.
const maxPlainBytes = 4 << 20

func read(text string, game choice) (Source, error) {
	text = plainLines(text)
	head := text[:min(len(text), MaxRequestBytes)]
	switch {
	case requestStart.MatchString(plainSpaces(head)):
		r, err := ParseRequest(head)
		if err == nil {
			err = game.among(1)
		}
		return Source{Game: NewGame(r.Position), Request: true, Banned: r.Banned}, err
	case sgfStart.MatchString(text):
		return parseSGF(text, game)
	case len(text) > maxPlainBytes:
		return Source{}, fmt.Errorf("it is larger than %d MB, and is not SGF", maxPlainBytes>>20)
	}
	switch text = plainSpaces(text); {
	case strings.TrimSpace(text) == "":
		return Source{}, errors.New("it is empty")
	case IsLink(text):
		return parseLinks(text, game)
	case isList(text):
		if err := game.among(1); err != nil {
			return Source{}, err
		}
		return parseList(text)
	case address.MatchString(head):
		return Source{}, ErrAddress
	}
	return Source{}, errors.New(`it is not SGF, which starts with "(;", nor a link with a "#", nor a list of moves, nor a request that starts with "move"`)
}
