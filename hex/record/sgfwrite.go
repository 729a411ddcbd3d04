package record

import (
	"slices"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

// writer turns tokens into text.
type writer struct {
	strings.Builder
	name string // of the last token
}

func (w *writer) add(tokens ...token) {
	for _, p := range tokens {
		if p.name != w.name || p.isPunctuation() {
			w.WriteString(p.name)
		}
		if w.name = p.name; !p.isPunctuation() {
			w.WriteByte('[')
			w.WriteString(p.value)
			w.WriteByte(']')
		}
	}
}

// take returns the text, and starts afresh.
func (w *writer) take() string {
	text := w.String()
	*w = writer{}
	return text
}

func written(tokens ...token) string {
	var w writer
	w.add(tokens...)
	return w.take()
}

// SGF returns the record as a file that HexGui opens. It starts a line at each variation,
// each node without a move, and each tenth move.
func (g *Game) SGF() string {
	text := g.variation(g.header())
	var out writer
	out.Grow(len(text) * 4 / 3)
	moves, inMainLine := 0, true
	for p := range (tree{text: text}).tokens() {
		switch {
		case p.name == "(" && out.Len() > 0:
			out.WriteString("\n")
			moves = 0
		case p.name == ";":
			isMove := strings.HasPrefix(text[p.end:], "B[") || strings.HasPrefix(text[p.end:], "W[")
			if out.name != "(" && (!isMove || moves%10 == 0) {
				out.WriteString("\n")
			}
			if isMove {
				moves++
			}
		case p.name == ")":
			inMainLine = false
		case p.name == "IP" && inMainLine && g.playedOn:
			continue
		}
		out.add(p)
	}
	out.WriteString("\n")
	return out.String()
}

// variation returns the game in brackets, after the given start of its root.
func (g *Game) variation(root string) string {
	parts := []string{"(", root}
	for i, s := range g.steps {
		if i > 0 {
			if g.steps[i-1].variations != "" {
				parts = append(parts, "(")
			}
			parts = append(parts, ";", written(s.ply.token(g.PositionAt(i-1).Size())))
		}
		parts = append(parts, s.own, s.notes)
	}
	for i, s := range slices.Backward(g.steps) {
		if s.variations != "" && i < g.Len() { // with no main line beside them, the first would become it
			parts = append(parts, ")", s.variations)
		}
		parts = append(parts, s.closing)
	}
	return strings.Join(append(parts, ")"), "")
}

func (g *Game) header() string {
	size := g.PositionAt(0).Size()
	text := ";FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[" + strconv.Itoa(size.Width())
	if size != size.Mirrored() {
		text += ":" + strconv.Itoa(size.Height())
	}
	result := g.last().result
	if winner, over := g.Winner(); over && result == "" {
		result = letter(winner) + "+"
	}
	known := []token{{name: "PB", value: escape(g.Players[rules.Black])}, {name: "PW", value: escape(g.Players[rules.White])}, {name: "RE", value: escape(result)}}
	return text + "]" + written(slices.DeleteFunc(known, func(p token) bool { return p.value == "" })...)
}

func (m Ply) token(size rules.Size) token { return token{name: letter(m.Player), value: m.Name(size)} }

// setUp returns the node that puts a position on an empty board.
func setUp(p rules.Position) string {
	tokens := []token{{name: ";"}}
	for player := range rules.Player(2) {
		for cell := range p.Stones(player).All() {
			tokens = append(tokens, token{name: "A" + letter(player), value: p.Size().Name(cell)})
		}
	}
	return written(append(tokens, token{name: "PL", value: letter(p.Turn())})...)
}

// Undone compares two SGF texts. It is ok if text lacks nothing of old's but its last moves: no comment,
// variation, result or, unless anyNames is set, name. It counts those moves, and says whether text
// branches off at the very first.
func Undone(old, text string, anyNames bool) (moves int, branches, ok bool) {
	before, errBefore := Read(old)
	after, errAfter := Read(text)
	if errBefore != nil || errAfter != nil {
		return 0, false, false
	}
	shared := 0
	for shared < min(before.Len(), after.Len()) && before.Ply(shared) == after.Ply(shared) {
		shared++
	}
	branches = shared == 0 && after.Len() > 0
	err := after.Rewind(shared)
	for i := shared; i < before.Len() && err == nil; i++ {
		err = after.Play(before.Ply(i))
	}
	for colour, name := range before.Players {
		if name == "" || anyNames {
			after.Players[colour] = name
		}
	}
	unmarked := strings.NewReplacer("IP[]", "").Replace // playing on drops that mark
	return before.Len() - shared, branches, err == nil && unmarked(after.SGF()) == unmarked(old)
}
