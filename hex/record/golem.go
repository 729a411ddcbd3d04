package record

import (
	"regexp"
	"slices"
	"strings"
)

// Little Golem writes no GM and escapes nothing. Its cells have two letters. The first
// player's moves are W, though PB and RE call that player Black.

const golemSite = "littlegolem"

var (
	golemValueEnd = regexp.MustCompile(`\]\s*(?:[A-Z]{1,2}\[|[;)]\s*(?:[A-Z]{1,2}\[|[(;]|$))`)
	golemGoEvent  = regexp.MustCompile(`^(?:\w+\.)?go(?:\d*|moku)\.`)
)

// isGolemText reports whether a property holds words that the site's users chose.
func isGolemText(name string) bool {
	return name == "EV" || name == "PB" || name == "PW" || name == "GC"
}

// golemValue is escapedValue for a value that may hold brackets, and so runs up to the next property.
func golemValue(text string) (value string, length int) {
	end := golemValueEnd.FindStringIndex(text)
	if end == nil {
		return "", -1
	}
	return escape(strings.ReplaceAll(text[:end[0]], `\]`, `]`)), end[0]
}

// isGolemHex tells the site's games of Hex from Go, in a main line without GM.
func isGolemHex(line properties) bool {
	event, _ := line.find("EV")
	if golemGoEvent.MatchString(event.text()) || slices.ContainsFunc(line, func(p property) bool {
		return p.name == "KM" || p.name == "HA" || p.isSetUp() // White starts a game of Go with a handicap
	}) {
		return false
	}
	first := slices.IndexFunc(line, property.isMove)
	if first >= 0 && line[first].name == "B" {
		return false
	}
	if first >= 0 && isLetterPair(strings.ToLower(line[first].squeezed())) {
		return true
	}
	// Without a stone, only the header can tell.
	noStone := first < 0 || givesUp(line[first])
	return noStone && (strings.Contains(event.text(), "hex") || first >= 0 && fromGolem(line))
}

func fromGolem(line properties) bool {
	source, _ := line.find("SO")
	return strings.Contains(source.value, golemSite)
}
