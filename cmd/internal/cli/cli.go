// Package cli holds what the commands share: flags, help, exit statuses, the
// reading of text files and the writing of outputs.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

// Command is a program, or one of its subcommands.
type Command struct {
	Name     string // empty for what the program does with no subcommand
	Operands string
	Summary  string // one line
	Details  string
	Examples []string
	// Setup declares the flags, and returns what to run once they are parsed.
	Setup func(*flag.FlagSet) func(operands []string) error
}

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

// ErrShowHelp asks for the help on standard error, and exit status 2.
var ErrShowHelp = errors.New("help is needed")

// Main runs the command that the arguments name, and exits. The first command
// is the program itself.
func Main(program string, commands ...Command) {
	outliveStderr()
	command, args, title := commands[0], os.Args[1:], program
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "-h")
	}
	if i := slices.IndexFunc(commands, func(c Command) bool { return len(args) > 0 && c.Name == args[0] }); i > 0 {
		command, args, title = commands[i], args[1:], program+" "+args[0]
	}
	flags := flag.NewFlagSet(title, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	version := flags.Bool("version", false, "print the version, the CPU and its features")
	run := command.Setup(flags)

	operands, err := parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		printHelp(os.Stdout, flags, command, commands[1:])
		os.Exit(0)
	case err != nil:
		err = BadInputf("%v; see %s -h", err, title)
	case *version:
		fmt.Print(describeBuild(program))
	case len(operands) > 0 && command.Operands == "" && command.Name == "":
		err = BadInputf("unknown command %q; see %s -h", operands[0], title)
	case len(operands) > 0 && command.Operands == "":
		err = BadInputf("unexpected argument %q; see %s -h", operands[0], title)
	default:
		err = run(operands)
	}
	switch {
	case err == nil:
		os.Exit(0)
	case errors.Is(err, ErrShowHelp):
		printHelp(os.Stderr, flags, command, commands[1:])
		os.Exit(2)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", title, err)
	if errors.As(err, new(inputError)) {
		os.Exit(2)
	}
	os.Exit(1)
}

// parse accepts flags before, between and after the operands, up to a "--".
func parse(flags *flag.FlagSet, args []string) (operands []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(operands, rest...), nil
		}
		operands, args = append(operands, rest[0]), rest[1:]
	}
}

func printHelp(w io.Writer, flags *flag.FlagSet, c Command, subcommands []Command) {
	fmt.Fprintf(w, "Usage: %s\n\n%s\n", strings.TrimSpace(flags.Name()+" [flags] "+c.Operands), c.Summary)
	if c.Details != "" {
		fmt.Fprintf(w, "%s\n", c.Details)
	}
	if c.Name == "" && len(subcommands) > 0 {
		fmt.Fprintf(w, "\nCommands (each has its own -h):\n")
		for _, sub := range subcommands {
			fmt.Fprintf(w, "  %-10s %s\n", sub.Name, sub.Summary)
		}
	}
	fmt.Fprintf(w, "\nFlags:\n")
	flags.SetOutput(w)
	flags.PrintDefaults()
	fmt.Fprintf(w, "\nExamples:\n  %s\n", strings.Join(c.Examples, "\n  "))
}

// Interruptible returns a context that ends at the first SIGINT or SIGTERM. A
// second signal kills the process as usual.
func Interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}
