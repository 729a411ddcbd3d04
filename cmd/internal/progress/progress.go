// Package progress shows a progress bar on standard error. It is apart from cli
// so that the Hex agent, which starts for every move, does not load it.
package progress

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Bar counts steps towards a total.
type Bar struct{ bar *progressbar.ProgressBar }

// New shows an empty bar. In a file or pipe it is redrawn less often.
func New(label string, total int) Bar {
	redraw := 5 * time.Second
	if term.IsTerminal(int(os.Stderr.Fd())) {
		redraw = 100 * time.Millisecond
	}
	return Bar{progressbar.NewOptions(max(total, 1),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(redraw),
		progressbar.OptionSetRenderBlankState(true),
	)}
}

// Set says how many steps are done. A bar that cannot be drawn stops nothing.
func (b Bar) Set(done int) { _ = b.bar.Set(done) }

// Describe changes the label.
func (b Bar) Describe(label string) { b.bar.Describe(label) }

// End moves past the bar, however far it got.
func (b Bar) End() { fmt.Fprintln(os.Stderr) }
