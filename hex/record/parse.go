package record

import (
	"errors"
	"fmt"
	"strings"

	"bitply/hex/internal/request"
	"bitply/hex/rules"
)

// Source is a parsed text.
type Source struct {
	*Game
	// Shown is the number of moves up to the position that the text points at. A
	// link, or SGF with IP, can list more.
	Shown int
	// Request says that the text was a tournament request, which may ban cells.
	Request bool
	Banned  rules.Cells
	// SwapRule says that the game comes from a site that always has the rule, so White could have swapped.
	SwapRule bool
}

// ErrCollection is in the error for a text with several games, of which none was chosen.
var ErrCollection = errors.New("a second game starts here")

// Read reads one game: SGF, a hexworld or trmph link, a list of moves, or a tournament
// request. The text is UTF-8; see [Charset].
func Read(text string) (Source, error) { return read(text, onlyGame, rules.NewSize) }

// ReadGame is [Read] for a text that may hold several games or links. They are numbered from 1.
func ReadGame(text string, number int) (Source, error) {
	if number < 1 {
		return Source{}, fmt.Errorf("there is no game %d: the first is 1", number)
	}
	return read(text, choice(number), rules.NewSize)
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

var plainLines = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n")

func read(written string, game choice, newSize sizer) (Source, error) {
	text := plainLines.Replace(written)
	firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	switch words := strings.Fields(firstLine); {
	case len(words) == 0:
		return Source{}, errors.New("it is empty")
	case strings.EqualFold(words[0], "move") && !IsLink(firstLine):
		r, err := request.Parse(text, newSize)
		if err == nil {
			err = game.among(1)
		}
		return Source{Game: NewGame(r.Position), Request: true, Banned: r.Banned}, err
	case sgfStart.MatchString(text):
		return parseSGF(text, game, newSize)
	case IsLink(text):
		return parseLinks(text, game, newSize)
	case listStart.MatchString(text):
		if err := game.among(1); err != nil {
			return Source{}, err
		}
		return parseList(text, newSize)
	}
	return Source{}, errors.New(`it is not SGF, which starts with "(;", nor a link with a "#", nor a list of moves, nor a request that starts with "move"`)
}
