package record

import (
	"fmt"
	"slices"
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

var markProperties = [...]property{Doubtful: {name: "DO"}, Bad: {name: "BM", value: "1"}, VeryBad: {name: "BM", value: "2"}}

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
	own := &g.steps[i+1].nodes[0]
	marked := slices.ContainsFunc(own.properties, func(p property) bool { return slices.Contains([]string{"BM", "DO", "IT", "TE"}, p.name) })
	if note.Mark != NoMark && !marked {
		own.properties = append(own.properties, markProperties[note.Mark])
	}
	own.comment(note.Comment)
	return nil
}

// Comment adds to the comment on the whole game, as [Game.Annotate] does to a move's.
func (g *Game) Comment(text string) { g.steps[0].nodes[0].comment(text) }

func (n *node) comment(text string) {
	i := slices.IndexFunc(n.properties, func(p property) bool { return p.name == "C" })
	switch {
	case text == "":
	case i < 0:
		n.properties = append(n.properties, property{name: "C", value: escape(text)})
	case n.properties[i].value == "":
		n.properties[i].value = escape(text)
	case !strings.Contains("\n"+n.properties[i].text()+"\n", "\n"+text+"\n"):
		n.properties[i].value += "\n\n" + escape(text)
	}
}

// vary adds a side variation after the step. It shares the moves that an earlier one starts with.
func (s *step) vary(line []Ply, comment string) (err error) {
	moves := make([]property, len(line))
	p := s.position
	for i, ply := range line {
		moves[i] = ply.property(p.Size())
		if p, err = ply.after(p); err != nil {
			return fmt.Errorf("move %d of the variation: %w", i+1, err)
		}
	}
	at := s.end()
	for i, move := range moves {
		same := slices.IndexFunc(at.children, func(n *node) bool { return slices.Contains(n.properties, move) })
		if same < 0 {
			same, at.children = len(at.children), append(at.children, &node{properties: []property{move}})
		}
		if at = at.children[same]; i == 0 {
			at.comment(comment)
		}
	}
	return nil
}
