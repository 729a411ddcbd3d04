package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"bitply/bench/arena"
	"bitply/cmd/internal/cli"
)

// printably cleans a command's errors, any of which may quote a player or a file.
func printably(c cli.Command) cli.Command {
	run := c.Run
	c.Run = func(flags *cli.Flags) error {
		if err := run(flags); err != nil {
			return printableError{err}
		}
		return nil
	}
	return c
}

type printableError struct{ cause error }

func (e printableError) Error() string { return arena.Printable(e.cause.Error()) }

func (e printableError) Unwrap() error { return e.cause }

// printLines writes sentences to standard error. They may quote a player or a file.
func printLines(lines []string) {
	for _, line := range lines {
		indent := ""
		for part := range strings.SplitSeq(line, "\n") {
			fmt.Fprintln(os.Stderr, indent+arena.Printable(strings.ReplaceAll(part, "\t", "  ")))
			indent = "    "
		}
	}
}

// writeStdout writes a whole file to standard output: exactly, unless that is a
// terminal, which would obey the control codes in the players' texts.
func writeStdout(render func(io.Writer) error) error {
	var out io.Writer = os.Stdout
	if term.IsTerminal(int(os.Stdout.Fd())) {
		out = transform.NewWriter(out, runes.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\n' {
				return '?'
			}
			return r
		}))
	}
	buffer := bufio.NewWriter(out)
	if err := render(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}
