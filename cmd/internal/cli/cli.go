// Package cli holds what the commands share: flags, help, exit statuses, the progress
// bar, the reading of text files and the writing of outputs.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	urfave "github.com/urfave/cli/v3"
)

// Command is a program, or one of its subcommands.
type Command struct {
	Name string
	// Operands names the arguments, and so fixes their number: "FILE | LINK" is one,
	// "[FILE]" at most one, and "FILE..." at least one.
	Operands string
	Summary  string // one line
	Details  string
	Examples []string
	Commands []Command
	// Run declares its flags, calls [Flags.Parse], and does the work. It is nil if
	// there are only subcommands.
	Run func(*Flags) error
	// Kernel, in a program, names for -version the code that it has chosen for this processor.
	Kernel func() string
}

// Main runs the command that the arguments name, and exits.
func Main(program Command) {
	outliveStderr()
	args := os.Args
	if len(args) > 1 && args[1] == "help" {
		args = slices.Concat(args[:1], args[2:], []string{"-h"})
	}
	panic(program.dispatcher(&program).Run(context.Background(), args)) // every action exits
}

// dispatcher leaves the flags to the chosen command, so that no other declares any.
func (c Command) dispatcher(program *Command) *urfave.Command {
	node := &urfave.Command{Name: c.Name, SkipFlagParsing: true, HideHelp: true}
	for _, sub := range c.Commands {
		node.Commands = append(node.Commands, sub.dispatcher(program))
	}
	node.Action = func(context.Context, *urfave.Command) error {
		f := &Flags{Args: node.Args().Slice(), program: program, command: c, title: node.FullName()}
		if c.Run == nil {
			f.Parse()
			f.exit(ErrShowHelp)
		}
		f.exit(c.Run(f))
		return nil
	}
	return node
}

func (f *Flags) exit(err error) {
	switch {
	case err == nil:
		os.Exit(0)
	case errors.Is(err, ErrShowHelp):
		f.printHelp(os.Stderr)
		os.Exit(2)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", f.title, err)
	if errors.As(err, new(inputError)) {
		os.Exit(2)
	}
	os.Exit(1)
}

// ErrShowHelp asks for the help on standard error, and exit status 2.
var ErrShowHelp = errors.New("help is needed")

type inputError struct{ error }

// BadInput marks an error as the fault of the arguments or the input, which
// gives exit status 2 in place of 1. It leaves nil alone.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// BadInputf is BadInput for a formatted message.
func BadInputf(format string, args ...any) error { return BadInput(fmt.Errorf(format, args...)) }

// Interruptible returns a context that ends at the first SIGINT or SIGTERM. A
// second signal kills the process as usual.
func Interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}
