package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

// SGF returns the record as a file that HexGui opens.
func (g *Game) SGF() string {
	var next *node
	for _, s := range slices.Backward(g.steps) {
		for _, n := range slices.Backward(s.nodes) {
			if next != nil {
				n.children = append([]*node{next}, n.children...)
			} else {
				n.children = nil // with no main line beside them, the first would become it
			}
			if g.playedOn {
				n.properties = slices.DeleteFunc(slices.Clone(n.properties), func(p property) bool { return p.name == "IP" })
			}
			next = &n
		}
	}
	next.properties = append(g.header(), next.properties...)
	return writeTree(next)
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
func setUp(p rules.Position) (n node) {
	for player := range rules.Player(2) {
		for cell := range p.Stones(player).All() {
			n.properties = append(n.properties, property{name: "A" + letter(player), value: p.Size().Name(cell)})
		}
	}
	n.properties = append(n.properties, property{name: "PL", value: letter(p.Turn())})
	return n
}

// writeTree starts a line at each variation, each node without a move, and each tenth move.
func writeTree(root *node) string {
	type item struct {
		node  *node // nil closes a variation
		opens bool
	}
	var out strings.Builder
	moves := 0
	for pending := []item{{}, {root, true}}; len(pending) > 0; {
		n, opens := pending[len(pending)-1].node, pending[len(pending)-1].opens
		if pending = pending[:len(pending)-1]; n == nil {
			out.WriteString(")")
			continue
		}
		isMove := slices.ContainsFunc(n.properties, property.isMove)
		if n != root && (opens || !isMove || moves%10 == 0) {
			out.WriteString("\n")
		}
		if opens {
			out.WriteString("(")
			moves = 0
		}
		if isMove {
			moves++
		}
		n.write(&out)
		forks := len(n.children) > 1
		for _, child := range slices.Backward(n.children) {
			if forks {
				pending = append(pending, item{})
			}
			pending = append(pending, item{child, forks})
		}
	}
	return out.String() + "\n"
}

func (n *node) write(out *strings.Builder) {
	out.WriteString(";")
	for i, p := range n.properties {
		if i == 0 || p.name != n.properties[i-1].name {
			out.WriteString(p.name)
		}
		fmt.Fprintf(out, "[%s]", p.value)
	}
}
