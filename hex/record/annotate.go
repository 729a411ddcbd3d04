package record

import (
	"fmt"
	"slices"
	"strings"
)

// Note is what [Game.Annotate] adds to a move. Any part may be empty.
type Note struct {
	Comment string
	Mark    string // SGF's verdict on the move, such as "BM[1]" or "DO[]"
	// Line is a variation that starts in place of the move. Its first move gets LineComment.
	Line        []Ply
	LineComment string
}

// Annotate adds a note to a move, counted from 0, and replaces nothing. The comment goes
// below any other, a move that has a mark keeps it, and what is already there is not repeated.
func (g *Game) Annotate(i int, note Note) (err error) {
	if i < 0 || i >= g.Len() {
		return fmt.Errorf("there is no move %d: the game has %d", i+1, g.Len())
	}
	var line []token
	p := g.PositionAt(i)
	for _, ply := range note.Line {
		line = append(line, ply.token(p.Size()))
		if p, err = ply.After(p); err != nil {
			return fmt.Errorf("move %d of the variation: %w", len(line), err)
		}
	}
	g.steps[i].variations = graft(g.steps[i].variations, line, note.LineComment)
	own := &g.steps[i+1].own
	if property(*own, "BM", "DO", "IT", "TE").name == "" {
		*own += note.Mark
	}
	*own = withComment(*own, note.Comment)
	return nil
}

// Comment adds to the comment on the whole game, as [Game.Annotate] does to a move's.
func (g *Game) Comment(text string) { g.steps[0].own = withComment(g.steps[0].own, text) }

// property returns the first of a node's properties that has one of the names.
func property(node string, names ...string) token {
	return tree{text: node}.find(func(p token) bool { return slices.Contains(names, p.name) })
}

func withComment(node, text string) string {
	old := property(node, "C")
	switch {
	case text == "" || strings.Contains("\n"+old.text()+"\n", "\n"+text+"\n"):
		return node
	case old.name == "":
		return node + "C[" + escape(text) + "]"
	case old.value != "":
		text = "\n\n" + text
	}
	return node[:old.end-1] + escape(text) + node[old.end-1:]
}

// graft adds a line to a run of variations. It shares the moves that an earlier one starts with.
func graft(variations string, line []token, comment string) string {
	if len(line) == 0 {
		return variations
	}
	node, rest, start, end := written(line[0]), "", 0, 0
	for ; start < len(variations); start = end {
		end = variationEnd(variations, start)
		nodeEnd := start
		for p := range (tree{text: variations, start: start}).tokens() {
			if p.isPunctuation() && p.offset > start+1 {
				break
			}
			nodeEnd = p.end
		}
		if first := variations[start+len("(;") : nodeEnd]; property(first, line[0].name).value == line[0].value {
			node, rest = first, variations[nodeEnd:end-1]
			break
		}
	}
	if strings.HasPrefix(rest, ";") {
		rest = "(" + rest + ")"
	}
	if rest = graft(rest, line[1:], ""); rest != "" && variationEnd(rest, 0) == len(rest) { // one variation needs no brackets
		rest = rest[1 : len(rest)-1]
	}
	return variations[:start] + "(;" + withComment(node, comment) + rest + ")" + variations[end:]
}
