package record

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

const (
	listSize = `\s*(?:(\d+)\s*x\s*(\d+)[\s,;:]+)?`
	// listItem is a move, with its number if it has one.
	listItem = `(?:\d+\s*[.):]?\s*)?([a-z]\d+|swap-pieces|swap-sides|swap|pass|resign)[\s,;.]*`
)

var (
	listStart = regexp.MustCompile(`^(?i)` + listSize + listItem)
	listHead  = regexp.MustCompile(`^(?i)` + listSize)
	listMove  = regexp.MustCompile(`^(?i)` + listItem)
)

// parseList reads moves such as "c2 swap f6" or "13x13 1. c2 2. f6". As on playhex, a list
// without a size is on the smallest square from 11x11 up that holds it.
func parseList(text string, newSize sizer) (Source, error) {
	given := listHead.FindStringSubmatch(text)
	var words []string
	side := defaultSide
	for rest := text[len(given[0]):]; rest != "" && len(words) <= maxMoves; {
		item := listMove.FindStringSubmatch(rest)
		if item == nil {
			return Source{}, fmt.Errorf("move %d of the list: %.12q is not a move", len(words)+1, rest)
		}
		word := strings.ToLower(item[1])
		if row, err := strconv.Atoi(word[1:]); err == nil {
			side = max(side, row, int(word[0]-'a')+1)
		}
		words, rest = append(words, word), rest[len(item[0]):]
	}
	size, err := newSize(side, side)
	if given[1] != "" {
		size, err = newSize.parse(given[1], given[2])
	}
	if err != nil {
		return Source{}, err
	}
	game := NewGame(rules.NewPosition(size))
	for _, word := range words {
		if err := game.playWord(word); err != nil {
			return Source{}, fmt.Errorf("move %d of the list: %w", game.Len()+1, err)
		}
	}
	return Source{Game: game, Shown: game.Len()}, nil
}
