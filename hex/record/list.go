package record

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

const (
	listSize = `(\d+)\s*[x×]\s*(\d+)`
	listGap  = `[\s,;."\x60]*` // with Markdown's backquote
	// listItem is a move, which may have a number, a colour and a mark.
	listItem = listGap + `(?:\d+[\s.):,;"]*)?(?:(black|white|b|w)[\s:,;"]+)?` +
		`([a-z]\d+|swap-pieces|swap-sides|swap|pass|resigns?|forfeit)[!?]*` + listGap
)

var (
	listHead   = pattern(`^(?i)` + listGap + listSize + `[\s,;:"]+`)
	listMove   = pattern(`^(?i)` + listItem)
	listResult = pattern(`^(?i)\(?(?:(1\s*[-–:]\s*0)|(0\s*[-–:]\s*1)|([bw]\+\w*)|\*)\)?` + listGap + `$`)

	titleSize = pattern(`(?i)\b(?:` + listSize + `|(?:board)?size\W*(\d+)(?:\s*[x×]\s*(\d+))?)\b`)
	// notTitle finds a cell, or a line of other moves.
	notTitle = pattern(`(?i)(?:^|\PL)[a-z]\d|^(?:` + listItem + `)+$`)
)

const maxTitleLines = 20

// cutTitle skips a list's first lines that hold no move, and its size. It returns the last size that they give.
func cutTitle(text string) (width, height, moves string) {
	for range maxTitleLines {
		line, rest, found := strings.Cut(strings.TrimSpace(text), "\n")
		if !found || notTitle().MatchString(titleSize().ReplaceAllString(line, " ")) {
			break
		}
		if given := titleSize().FindStringSubmatch(line); given != nil {
			width, height = given[1]+given[3], given[2]+given[4]
		}
		text = rest
	}
	if given := listHead().FindStringSubmatch(text); given != nil {
		return given[1], given[2], text[len(given[0]):]
	}
	return width, height, text
}

// parseList reads moves such as "c2 swap f6" or "13x13 1. B c2 2. W f6! 0-1". As on playhex, a
// list without a size is on the smallest square from 11x11 up that holds it.
func parseList(width, height, rest string) (Source, error) {
	var colours, words, result []string
	side := defaultSide
	for rest != "" && len(words) <= maxMoves {
		if result = listResult().FindStringSubmatch(rest); result != nil {
			break
		}
		item := listMove().FindStringSubmatch(rest)
		if item == nil {
			return Source{}, fmt.Errorf("move %d of the list: %.12q is not a move", len(words)+1, rest)
		}
		word := strings.Replace(strings.ToLower(item[2]), "resigns", "resign", 1)
		if row, err := strconv.Atoi(word[1:]); err == nil {
			side = max(side, row, int(word[0]-'a')+1)
		}
		colours, words, rest = append(colours, item[1]), append(words, word), rest[len(item[0]):]
	}
	size, err := parseSize(cmp.Or(width, strconv.Itoa(side)), height)
	if err != nil {
		return Source{}, err
	}
	game, first := NewGame(rules.NewPosition(size)), rules.Black // the first player's colour
	for i, word := range words {
		player, _ := rules.ParsePlayer(cmp.Or(colours[i], game.Position().Turn().String()))
		if word == "swap" && i+1 < len(words) && colours[i+1] != "" && strings.EqualFold(colours[i+1][:1], letter(player)) {
			word = kindNames[SwapSides] // as in SGF, when the same colour moves next
		}
		if _, err := game.PlayNamed(player, word); err != nil {
			return Source{}, fmt.Errorf("move %d of the list: %w", i+1, err)
		}
		if word == kindNames[SwapSides] {
			first = first.Other()
		}
	}
	switch _, over := game.Winner(); {
	case over || result == nil:
	case result[1] != "":
		game.last().result = letter(first) + "+"
	case result[2] != "":
		game.last().result = letter(first.Other()) + "+"
	case result[3] != "":
		game.last().result = strings.ToUpper(result[3][:1]) + result[3][1:]
	}
	return Source{Game: game, Shown: game.Len()}, nil
}
