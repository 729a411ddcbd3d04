// Arena runs matches and tournaments between Hex or Dynamic Connect-3 players, and reports on them.
package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"bitply/bench/arena"
	"bitply/cmd/internal/cli"
)

func main() {
	program := printably(matchCommand)
	program.Commands = []cli.Command{printably(tournamentCommand), printably(unpackCommand), printably(reportCommand), printably(mergeCommand)}
	cli.Main(program)
}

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

// say tells standard error something, which may quote a player or a file.
func say(text string) { sayTo(os.Stderr, text) }

// sayTo indents every line but the first.
func sayTo(w io.Writer, text string) {
	indent := ""
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Fprintln(w, indent+arena.Printable(strings.ReplaceAll(line, "\t", "  ")))
		indent = "    "
	}
}
