package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// Bar shows progress on standard error, and may be set from any thread. The usual
// library links net/http, which adds a millisecond to each start of the Hex agent.
type Bar struct {
	mutex        sync.Mutex
	label, count string
	fraction     float64
	start, drawn time.Time
	interval     time.Duration // between redrawings
	width        int           // of the longest line, which the next must cover
}

// NewBar shows an empty bar. In a file or a pipe it is redrawn less often.
func NewBar(label string) *Bar {
	b := &Bar{label: label, start: time.Now(), interval: 5 * time.Second}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		b.interval = 100 * time.Millisecond
	}
	b.draw()
	return b
}

// Set says how many steps are done, of how many.
func (b *Bar) Set(done, total int) {
	b.update(func() {
		b.fraction, b.count = float64(done)/float64(max(total, 1)), fmt.Sprintf(" (%d/%d)", done, total)
	})
}

// SetFraction is [Bar.Set] for work that has no steps. It goes from 0 to 1.
func (b *Bar) SetFraction(done float64) { b.update(func() { b.fraction = done }) }

// Describe changes the label.
func (b *Bar) Describe(label string) { b.update(func() { b.label, b.drawn = label, time.Time{} }) }

// End shows how far the work got, and moves past the bar.
func (b *Bar) End() {
	b.update(func() { b.drawn = time.Time{} })
	fmt.Fprintln(os.Stderr)
}

func (b *Bar) update(change func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if change(); time.Since(b.drawn) >= b.interval {
		b.draw()
	}
}

func (b *Bar) draw() {
	percent := min(max(int(100*b.fraction), 0), 100)
	line := fmt.Sprintf("%s %3d%% |%-25s|%s", b.label, percent, strings.Repeat("#", percent/4), b.count)
	if spent := time.Since(b.start); b.fraction > 0 && b.fraction < 1 {
		left := time.Duration(float64(spent) * (1/b.fraction - 1))
		line += fmt.Sprintf(" %v, about %v left", spent.Round(time.Second), left.Round(time.Second))
	}
	b.drawn, b.width = time.Now(), max(b.width, len(line))
	fmt.Fprintf(os.Stderr, "\r%-*s", b.width, line)
}
