package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// bar is a progress bar on standard error. Package progress would link net/http into the
// tournament agent, and add a millisecond to the start of every move.
type bar struct {
	label   string
	step    int // of percent, between redrawings
	percent int
}

func newBar(label string) *bar {
	b := &bar{label: label, step: 25}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		b.step = 1
	}
	b.draw()
	return b
}

// set takes the part of the work that is done, from 0 to 1.
func (b *bar) set(done float64) {
	if percent := int(100 * done); percent/b.step > b.percent/b.step {
		b.percent = percent
		b.draw()
	}
}

func (b *bar) draw() {
	fmt.Fprintf(os.Stderr, "\r%s %3d%% |%-25s|", b.label, b.percent, strings.Repeat("#", b.percent/4))
}

func (b *bar) end() { fmt.Fprintln(os.Stderr) }
