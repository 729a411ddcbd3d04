package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"
)

// Flags collects one command's flags, and then parses its arguments. In a usage, a word
// between back quotes names the flag's value.
type Flags struct {
	// Args are the words after the command's name.
	Args []string

	program *Command
	command Command
	title   string // such as "hex play"
	parser  urfave.Command
	groups  map[string][][]string // by flag, the words of each use that is not yet parsed
}

// Parse sets the flags and returns the operands, which may come in any order up to a "--".
// It exits after -h, after -version, and if the arguments are wrong.
func (f *Flags) Parse() (operands []string) {
	var help bool
	version := f.Bool("version", "print the version, the CPU and its features")
	f.parser.Flags = append(f.parser.Flags, &urfave.BoolFlag{Name: "h", Aliases: []string{"help"}, Destination: &help, Hidden: true})
	f.parser.HideHelp, urfave.HelpFlag = true, nil // its own help has no examples, and shows two dashes
	f.parser.Action = func(context.Context, *urfave.Command) error { return nil }
	f.parser.OnUsageError = func(_ context.Context, _ *urfave.Command, err error, _ bool) error { return err }
	err := f.parser.Run(context.Background(), append([]string{f.title}, f.joinGroups()...))
	switch operands = f.parser.Args().Slice(); {
	case help:
		f.printHelp(os.Stdout)
		f.exit(nil)
	case err == nil && *version:
		fmt.Print(f.program.describeBuild())
		f.exit(nil)
	case err == nil:
		err = f.command.checkOperands(operands)
	}
	if err != nil {
		f.exit(BadInputf("%v; see %s -h", err, f.title))
	}
	return operands
}

func (c Command) checkOperands(operands []string) error {
	most := len(strings.Fields(strings.ReplaceAll(c.Operands, " | ", "|")))
	least := most - strings.Count(c.Operands, "[")
	switch {
	case len(operands) < least:
		return fmt.Errorf("expected %s, but got %d arguments", c.Operands, len(operands))
	case len(operands) <= most || strings.Contains(c.Operands, "..."):
		return nil
	case len(c.Commands) > 0:
		return fmt.Errorf("unknown command %q", operands[most])
	}
	return fmt.Errorf("unexpected argument %q", operands[most])
}

func (f *Flags) printHelp(w io.Writer) {
	c := f.command
	fmt.Fprintf(w, "Usage: %s\n\n%s\n", strings.TrimSpace(f.title+" [flags] "+c.Operands), strings.TrimSpace(c.Summary+"\n"+c.Details))
	if len(c.Commands) > 0 {
		fmt.Fprintf(w, "\nCommands (each has its own -h):\n")
		for _, sub := range c.Commands {
			fmt.Fprintf(w, "  %-10s %s\n", sub.Name, sub.Summary)
		}
	}
	fmt.Fprintf(w, "\nFlags:\n")
	for _, flag := range f.parser.VisibleFlags() {
		name, usage, _ := strings.Cut(flag.String(), "\t")
		fmt.Fprintf(w, "  -%s\n        %s\n", strings.TrimLeft(name, "-"), usage)
	}
	fmt.Fprintf(w, "\nExamples:\n  %s\n", strings.Join(c.Examples, "\n  "))
}

// IsSet reports whether the user gave the flag.
func (f *Flags) IsSet(name string) bool { return f.parser.IsSet(name) }

// Count returns how many flags the user gave.
func (f *Flags) Count() int { return f.parser.NumFlags() }

// BoolVar declares a flag that is off unless it is given.
func (f *Flags) BoolVar(value *bool, name, usage string) {
	f.parser.Flags = append(f.parser.Flags, &urfave.BoolFlag{Name: name, Usage: usage, Destination: value})
}

// Bool is [Flags.BoolVar] with a new variable.
func (f *Flags) Bool(name, usage string) *bool {
	value := new(bool)
	f.BoolVar(value, name, usage)
	return value
}

// StringVar declares a flag that takes any text.
func (f *Flags) StringVar(value *string, name, byDefault, usage string) {
	Var(f, value, name, byDefault, usage, func(text string) (string, error) { return text, nil })
}

// String is [Flags.StringVar] with a new variable.
func (f *Flags) String(name, byDefault, usage string) *string {
	value := new(string)
	f.StringVar(value, name, byDefault, usage)
	return value
}

// Var declares a flag that parse reads into value. The default is text too; if that
// is empty, value stays as it is.
func Var[T any](f *Flags, value *T, name, byDefault, usage string, parse func(string) (T, error)) {
	set := func(text string) (err error) {
		*value, err = parse(text)
		return err
	}
	if byDefault != "" {
		if err := set(byDefault); err != nil {
			panic(err)
		}
		usage += " (default " + byDefault + ")"
	}
	f.Func(name, usage, set)
}

// Flag is [Var] with a new variable.
func Flag[T any](f *Flags, name, byDefault, usage string, parse func(string) (T, error)) *T {
	value := new(T)
	Var(f, value, name, byDefault, usage, parse)
	return value
}

// Func declares a flag that calls set each time that it is given.
func (f *Flags) Func(name, usage string, set func(string) error) {
	f.parser.Flags = append(f.parser.Flags, &urfave.StringFlag{Name: name, Usage: usage, Validator: set})
}

// Group is [Flags.Func] for a flag that takes every word up to the next flag, as in
// fastchess's "-engine key=value key=value".
func (f *Flags) Group(name, usage string, set func(words []string) error) {
	if f.groups == nil {
		f.groups = map[string][][]string{}
	}
	f.groups[name] = nil
	f.Func(name, usage, func(string) error {
		words := f.groups[name][0]
		f.groups[name] = f.groups[name][1:]
		return set(words)
	})
}

// joinGroups makes one argument of each group, for the parser to take and to show in its
// errors. The words themselves, which may hold spaces, wait in f.groups.
func (f *Flags) joinGroups() (joined []string) {
	args := f.Args
	for len(args) > 0 && args[0] != "--" {
		flag, word, attached := strings.Cut(args[0], "=")
		name := strings.TrimLeft(flag, "-")
		if _, isGroup := f.groups[name]; !isGroup || name == flag {
			joined, args = append(joined, args[0]), args[1:]
			continue
		}
		var words []string
		for args = args[1:]; !attached && len(args) > 0 && !strings.HasPrefix(args[0], "-"); args = args[1:] {
			words = append(words, args[0])
		}
		if attached {
			words = []string{word}
		}
		joined = append(joined, flag, strings.Join(words, " "))
		f.groups[name] = append(f.groups[name], slices.DeleteFunc(words, func(w string) bool { return w == "" }))
	}
	return append(joined, args...)
}
