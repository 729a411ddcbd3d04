package record

import (
	"fmt"
	"strings"
)

// Mark is SGF's verdict on a move.
type Mark int

// The marks.
const (
	NoMark   Mark = iota
	Doubtful      // DO[]
	Bad           // BM[1]
	VeryBad       // BM[2]
)

var markProperties = [...]string{Doubtful: "DO[]", Bad: "BM[1]", VeryBad: "BM[2]"}

// Note is what [Game.Annotate] adds to a move. Any part may be empty.
type Note struct {
	Comment string
	Mark    Mark
	// Line is a variation that starts in place of the move. Its first move gets LineComment.
	Line        []Ply
	LineComment string
}

// Annotate adds a note to a move, counted from 0, and replaces nothing. The comment goes
// below any other, a move that has a mark keeps it, and what is already there is not repeated.
func (g *Game) Annotate(i int, note Note) error {
	if i < 0 || i >= g.Len() {
		return fmt.Errorf("there is no move %d: the game has %d", i+1, g.Len())
	}
	if len(note.Line) > 0 {
		if err := g.steps[i].vary(note.Line, note.LineComment); err != nil {
			return err
		}
	}
	own := &g.steps[i+1].own
	if _, marked := findIn(*own, func(p property) bool { return p.name == "BM" || p.name == "DO" || p.name == "IT" || p.name == "TE" }); !marked {
		*own += markProperties[note.Mark]
	}
	*own = withComment(*own, note.Comment)
	return nil
}

// Comment adds to the comment on the whole game, as [Game.Annotate] does to a move's.
func (g *Game) Comment(text string) { g.steps[0].own = withComment(g.steps[0].own, text) }

// findIn returns the first of a node's properties that is wanted.
func findIn(node string, wanted func(property) bool) (found property, ok bool) {
	for p := range (tree{text: node}).tokens() {
		if wanted(p) {
			return p, true
		}
	}
	return found, false
}

func withComment(node, text string) string {
	old, found := findIn(node, func(p property) bool { return p.name == "C" })
	switch {
	case text == "" || strings.Contains("\n"+old.text()+"\n", "\n"+text+"\n"):
		return node
	case !found:
		return node + "C[" + escape(text) + "]"
	case old.value != "":
		text = "\n\n" + text
	}
	return node[:old.end-1] + escape(text) + node[old.end-1:]
}

// vary adds a side variation after the step.
func (s *step) vary(line []Ply, comment string) (err error) {
	moves := make([]property, len(line))
	p := s.position
	for i, ply := range line {
		moves[i] = ply.property(p.Size())
		if p, err = ply.After(p); err != nil {
			return fmt.Errorf("move %d of the variation: %w", i+1, err)
		}
	}
	s.variations = graft(s.variations, moves, comment)
	return nil
}

// graft adds a line to a run of variations. It shares the moves that an earlier one starts with.
func graft(variations string, moves []property, comment string) string {
	if len(moves) == 0 {
		return variations
	}
	node, rest, start, end := written(moves[0]), "", 0, 0
	for ; start < len(variations); start = end {
		end, _ = tree{text: variations, start: start}.end()
		first, others := cutNode(variations[start+len("(;") : end-len(")")])
		if _, same := findIn(first, func(p property) bool { return p.name == moves[0].name && p.value == moves[0].value }); same {
			node, rest = first, others
			break
		}
	}
	if strings.HasPrefix(rest, ";") {
		rest = "(" + rest + ")"
	}
	rest = graft(rest, moves[1:], "")
	if only, _ := (tree{text: rest}).end(); rest != "" && only == len(rest) { // one variation needs no brackets
		rest = rest[1 : len(rest)-1]
	}
	return variations[:start] + "(;" + withComment(node, comment) + rest + ")" + variations[end:]
}

// cutNode parts the properties that start a text from the nodes and variations after them.
func cutNode(text string) (node, rest string) {
	end := 0
	for p := range (tree{text: text}).tokens() {
		if !p.isPunctuation() {
			end = p.end
		} else if end > 0 || text[0] == ';' || text[0] == '(' {
			break
		}
	}
	return text[:end], text[end:]
}
