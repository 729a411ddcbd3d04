package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
)

// SwapMap is Black's chance after each first stone.
type SwapMap struct {
	size    rules.Size
	rows    [][]analysis.Candidate // as HTP lays the board out
	fairest []analysis.Candidate
	source  string
	stopped bool
}

// NewSwapMap takes the first stones of a board from the book, or else searches them.
// If ctx ends, the rest get the network's guess.
func NewSwapMap(ctx context.Context, e *engine.Engine, size rules.Size, options Options) SwapMap {
	a := analyst{e, analysis.Limits{Time: options.Time, Playouts: options.Playouts}}.part((size.Cells().Count() + 1) / 2)
	stones := e.SwapMap(ctx, size, a.limits, func(done, of int) { options.progress(float64(done) / float64(of)) })
	m := SwapMap{size, slices.Collect(slices.Chunk(stones, size.Width())), engine.Fairest(stones), "search", ctx.Err() != nil}
	if e.BookStones(size) != nil {
		m.source, m.stopped = "book", false
		options.progress(1)
	}
	for _, row := range m.rows {
		slices.Reverse(row)
	}
	return m
}

// Stopped says what the map lacks if it was cut short, and is otherwise nil.
func (m SwapMap) Stopped() error {
	if m.stopped {
		return errors.New("stopped, so the stones that were not searched have the network's guess")
	}
	return nil
}

func figure(c analysis.Candidate) string {
	if c.Score.Proved() {
		return strings.ToUpper(odds(c.Score)[:1])
	}
	return fmt.Sprint(percent(c.Score))
}

// String draws the map for a terminal.
func (m SwapMap) String() string {
	var out, letters strings.Builder
	for column := range m.size.Width() {
		fmt.Fprintf(&letters, "%4c", 'a'+column)
	}
	fmt.Fprintf(&out, "%s. W and L are proved.\nA star marks a stone to swap.\n\n  %s\n", m.caption(), &letters)
	for row, stones := range m.rows {
		line := fmt.Sprintf("%*d ", 2*row+2, row+1)
		for _, c := range stones {
			star := ' '
			if c.Score > 0 {
				star = '*'
			}
			line += fmt.Sprintf("%3s%c", figure(c), star)
		}
		fmt.Fprintln(&out, strings.TrimRight(line, " "))
	}
	var fairest []string
	for _, c := range m.fairest {
		fairest = append(fairest, m.size.Name(c.Move)+" "+odds(c.Score))
	}
	if len(fairest) > 0 {
		fmt.Fprintf(&out, "\nNearest to even: %s.\n", strings.Join(fairest, ", "))
	}
	if m.source == "book" {
		fmt.Fprintln(&out, "The chances are from the opening book.")
	}
	return out.String()
}

// MarshalJSON lists the stones row by row.
func (m SwapMap) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Size    string   `json:"size"`
		Stones  []Choice `json:"stones"`
		Fairest []Choice `json:"fairest"`
		Source  string   `json:"source"`
	}{m.size.String(), Choices(m.size, slices.Concat(m.rows...)), Choices(m.size, m.fairest), m.source})
}

// shade runs from orange through white to blue, which colour-blind readers tell apart too.
func shade(chance float64) string {
	end, depth := [3]float64{240, 150, 70}, math.Abs(2*chance-1)
	if chance > 0.5 {
		end = [3]float64{95, 155, 225}
	}
	mix := func(i int) int { return int(255 + depth*(end[i]-255)) }
	return fmt.Sprintf("#%02x%02x%02x", mix(0), mix(1), mix(2))
}

const pictureOpening = `<svg xmlns="http://www.w3.org/2000/svg" class="bitply-swap-map"`

// Continues reports whether the map is finished, and an old text is the picture of one of the same board.
func (m SwapMap) Continues(old, _ string) bool {
	return !m.stopped && strings.HasPrefix(old, pictureOpening) && strings.Contains(old, ">"+m.caption()+"<")
}

func (m SwapMap) caption() string {
	return fmt.Sprintf("Black's chance in percent after each first stone on %v", m.size)
}

// Picture draws the map as SVG.
func (m SwapMap) Picture() string {
	const pitch, rise, leastWidth = 40.0, 34.64, 440.0 // the caption needs that width
	columns, rows := float64(m.size.Width()), float64(m.size.Height())
	across := pitch * (columns + rows/2 + 2)
	width, height := max(across, leastWidth), rise*rows+140
	point := func(column, row float64) (x, y float64) {
		return (width-across)/2 + pitch*(column+row/2+1.75), 95 + rise*row
	}
	var out strings.Builder
	text := func(x, y float64, words any) {
		fmt.Fprintf(&out, `<text x="%.1f" y="%.1f">%v</text>`+"\n", x, y+5, words)
	}
	fmt.Fprintf(&out, `%s width="%.0f" height="%.0f" viewBox="0 0 %.0[2]f %.0[3]f" font-family="sans-serif" font-size="14" text-anchor="middle">`+"\n", pictureOpening, width, height)
	fmt.Fprintln(&out, `<rect width="100%" height="100%" fill="#fff"/>`)
	text(width/2, 20, m.caption())
	for row, stones := range m.rows {
		x, y := point(-1, float64(row))
		text(x, y, row+1)
		for column, c := range stones {
			x, y := point(float64(column), float64(row))
			if row == 0 {
				text(x, y-rise-4, string(rune('a'+column)))
			}
			fmt.Fprintf(&out, `<path d="M%.1f %.1fm0-23.1l20 11.55v23.1l-20 11.55l-20-11.55v-23.1z" fill="%s" stroke="#566070"/>`, x, y, shade(analysis.Chance(c.Score)))
			text(x, y, figure(c))
		}
	}
	text(width/2, height-42, "Black joins top and bottom. Swap a blue stone.")
	text(width/2, height-22, "The palest are the fairest. W and L are proved.")
	return out.String() + "</svg>\n"
}
