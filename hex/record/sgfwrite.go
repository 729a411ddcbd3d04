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

func (w *writer) add(tokens ...property) {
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

func written(tokens ...property) string {
	var w writer
	w.add(tokens...)
	return w.take()
}

// SGF returns the record as a file that HexGui opens. It starts a line at each variation,
// each node without a move, and each tenth move.
func (g *Game) SGF() string {
	text := g.variation(";" + written(g.header()...))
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
			parts = append(parts, ";", written(s.ply.property(g.PositionAt(i-1).Size())))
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

func (g *Game) header() []property {
	size := g.PositionAt(0).Size()
	sides := strconv.Itoa(size.Width())
	if size.Width() != size.Height() {
		sides += ":" + strconv.Itoa(size.Height())
	}
	result := g.last().result
	if winner, over := g.Winner(); over && result == "" {
		result = letter(winner) + "+"
	}
	var header []property
	for _, pair := range [][2]string{
		{"FF", "4"}, {"GM", "11"}, {"CA", "UTF-8"}, {"AP", "bitply:1"}, {"SZ", sides},
		{"PB", g.Players[rules.Black]}, {"PW", g.Players[rules.White]}, {"RE", result},
	} {
		if pair[1] != "" {
			header = append(header, property{name: pair[0], value: escape(pair[1])})
		}
	}
	return header
}

func (m Ply) property(size rules.Size) property {
	return property{name: letter(m.Player), value: m.Name(size)}
}

// setUp returns the node that puts a position on an empty board.
func setUp(p rules.Position) string {
	tokens := properties{{name: ";"}}
	for player := range rules.Player(2) {
		for cell := range p.Stones(player).All() {
			tokens = append(tokens, property{name: "A" + letter(player), value: p.Size().Name(cell)})
		}
	}
	return written(append(tokens, property{name: "PL", value: letter(p.Turn())})...)
}
