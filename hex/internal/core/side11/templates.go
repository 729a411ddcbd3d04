package side11

import (
	"slices"
	"strings"
	"sync"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
)

var builtIn = NewTemplates(core.Templates)

// Templates are full connections from a cell to an edge that the rules cannot derive.
type Templates struct {
	text   string
	bySize sync.Map // rules.Size to [2][]template
}

type template struct {
	edge, cell int
	carrier    set
}

// NewTemplates reads templates, one to a line: the rows from the cell's own down
// to the edge, parted by slashes, with S for the cell and o for the carrier. Each
// serves in its mirror image too.
func NewTemplates(text string) *Templates { return &Templates{text: text} }

// placed returns the templates in every place where they fit on the player's edges.
func (t *Templates) placed(size rules.Size, player rules.Player) []template {
	all, found := t.bySize.Load(size)
	if !found {
		all, _ = t.bySize.LoadOrStore(size, &[2][]template{t.place(size, rules.Black), t.place(size, rules.White)})
	}
	return all.(*[2][]template)[player]
}

func (t *Templates) place(size rules.Size, player rules.Player) (all []template) {
	along, across := size.Width(), size.Height()
	if player == rules.White {
		along, across = across, along
	}
	// cellAt turns a place beside the bottom edge into one beside any edge.
	cellAt := func(edge, x, y int) int {
		if edge == 0 {
			x, y = along-1-x, across-1-y
		}
		if player == rules.White {
			x, y = y, x
		}
		return At(x, y)
	}
	for line := range strings.Lines(t.text) {
		rows := strings.Split(strings.TrimSpace(line), "/")
		if line[0] == '#' || len(rows) > across {
			continue
		}
		for _, marks := range mirrorImages(rows) {
			for shift := range 2 * (along - slices.MaxFunc(marks, byColumn).x) {
				placed := template{edge: shift % 2}
				for _, m := range marks {
					if cell := cellAt(placed.edge, m.x+shift/2, across-len(rows)+m.y); m.isCell {
						placed.cell = cell
					} else {
						placed.carrier = placed.carrier.With(cell)
					}
				}
				all = append(all, placed)
			}
		}
	}
	return all
}

type mark struct {
	x, y   int
	isCell bool
}

func byColumn(a, b mark) int { return a.x - b.x }

// mirrorImages returns a template's marks and their reflection, each from column 0.
func mirrorImages(rows []string) (images [2][]mark) {
	for y, row := range rows {
		for x, letter := range row {
			if letter != '.' {
				images[0], images[1] = append(images[0], mark{x, y, letter == 'S'}), append(images[1], mark{y - x, y, letter == 'S'})
			}
		}
	}
	for _, marks := range images {
		left := slices.MinFunc(marks, byColumn).x
		for i := range marks {
			marks[i].x -= left
		}
	}
	return images
}
