// Package report reruns the experiments of the Dynamic Connect-3 assignment, and
// writes their tables and plots.
package report

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bitply/dc3"
)

// Report is one run of the experiments.
type Report struct {
	Dir string
	// Limit is the time that one search may take; the assignment's is 10 s.
	Limit time.Duration
	// Games is the length of each match, and MoveTime its clock at equal time.
	Games    int
	MoveTime time.Duration
	// Machine names the hardware.
	Machine string
	// Progress hears of each step as it begins, and of the end.
	Progress func(done, total int, step string)
	// Save writes each file.
	Save func(path, text string) error

	done  int
	pages []string
}

var boards = []dc3.Board{dc3.Small, dc3.Large}

func (r *Report) begin(format string, args ...any) {
	r.Progress(r.done, len(boards)*(len(searches)+len(r.contests())), fmt.Sprintf(format, args...))
	r.done++
}

// Run writes report.md and its plots, which grow as the experiments finish.
func (r *Report) Run(ctx context.Context) error {
	if err := os.MkdirAll(r.Dir, 0o755); err != nil {
		return err
	}
	err := r.add(fmt.Sprintf("# Dynamic Connect-3 experiments\n\nWritten by `dc3 report -limit %v -games %d -move-time %v` on: %s.",
		r.Limit, r.Games, r.MoveTime, r.Machine))
	if err == nil {
		err = r.compareSearches(ctx)
	}
	if err == nil {
		err = r.compareHeuristics(ctx)
	}
	if err == nil {
		r.begin("finished")
	}
	return err
}

func (r *Report) add(paragraphs ...string) error {
	r.pages = append(r.pages, paragraphs...)
	return r.write("report.md", strings.Join(r.pages, "\n\n")+"\n")
}

func (r *Report) write(name, text string) error {
	return r.Save(filepath.Join(r.Dir, name), text)
}

// table returns Markdown; the first row is the heading.
func table(rows [][]string) string {
	lines := make([]string, 0, len(rows)+1)
	for i, row := range rows {
		if lines = append(lines, "| "+strings.Join(row, " | ")+" |"); i == 0 {
			lines = append(lines, "|---"+strings.Repeat("|--:", len(row)-1)+"|")
		}
	}
	return strings.Join(lines, "\n")
}
