package record

import (
	"strings"
)

// Little Golem writes no GM and escapes nothing. Its cells have two letters. The first
// player's moves are W, though PB and RE call that player Black.

const golemSite = "littlegolem"

var (
	// golemTexts are the properties with words that the site's users chose.
	golemTexts    = map[string]bool{"EV": true, "PB": true, "PW": true, "GC": true}
	golemValueEnd = pattern(`\]\s*(?:[A-Z]{1,2}\[|[;)]\s*(?:[A-Z]{1,2}\[|[(;]|$))`)
	golemGoEvent  = pattern(`^(?:\w+\.)?go(?:\d*|moku)\.`)
)

// golemValue reads a value that may hold brackets, and so runs up to the next property.
func golemValue(text string) (value string, length int) {
	end := golemValueEnd().FindStringIndex(text)
	if end == nil {
		return "", -1
	}
	return escape(strings.ReplaceAll(text[:end[0]], `\]`, `]`)), end[0]
}

// isGolemHex tells the site's games of Hex from Go, in a main line without GM.
func (h outline) isGolemHex() bool {
	event := h.first["EV"].text()
	switch {
	case !h.has("SZ") || h.has("KM", "HA", "AB", "AW", "AE") || golemGoEvent().MatchString(event): // White starts Go with a handicap
		return false
	case h.opening.name == "":
		return strings.Contains(event, "hex")
	case givesUp(h.opening): // without a stone, only the header can tell
		return h.opening.name == "W" && (strings.Contains(event, "hex") || h.fromGolem())
	}
	return h.opening.name == "W" && isLetterPair(strings.ToLower(h.opening.squeezed()))
}

func (h outline) fromGolem() bool { return strings.Contains(h.first["SO"].value, golemSite) }
