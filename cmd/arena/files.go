package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"bitply/bench/arena"
	"bitply/cmd/arena/internal/roster"
	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
)

var reportCommand = cli.Command{
	Name: "report", Operands: "FILE...",
	Summary:  "Write a match or a tournament as one HTML page, as scores in CSV, or as games in SGF.",
	Examples: []string{"arena report match.jsonl", "arena report -o final.html shard-*.jsonl", "arena report -o scores.csv class.jsonl", "arena report -o games.sgf match.jsonl"},
	Run:      runReport,
}

var renderers = map[string]func(*arena.Event, io.Writer) error{
	"html": (*arena.Event).WritePage, "csv": (*arena.Event).WriteCSV, "sgf": (*arena.Event).WriteSGF,
}

func runReport(flags *cli.Flags) error {
	named := flags.String("o", "", "the `file` to write, or - for standard output (default: the first FILE, with .html)")
	format := flags.String("format", "", "the `kind` of file: html, csv or sgf (default: by the ending of -o, or else html)")
	paths := flags.Parse()
	output := cmp.Or(*named, strings.TrimSuffix(paths[0], ".jsonl")+"."+cmp.Or(*format, "html"))
	render := renderers[cmp.Or(*format, strings.ToLower(strings.TrimPrefix(filepath.Ext(output), ".")))]
	if render == nil && *format != "" {
		return cli.BadInputf("-format must be html, csv or sgf, not %q", *format)
	} else if render == nil {
		render = renderers["html"]
	}
	if err := cmp.Or(cli.CheckOutput(fileOf(output), paths...), refusePrecious(output), requireMemory(paths...)); err != nil {
		return err
	}
	var e arena.Event
	if err := read(&e, paths...); err != nil {
		return cli.BadInput(err)
	}
	return write(output, &e, func(old io.Reader) bool { return e.Continues(old, render) }, func(w io.Writer) error { return render(&e, w) })
}

var mergeCommand = cli.Command{
	Name: "merge", Operands: "FILE...",
	Summary:  "Join the shards of a match or a tournament into one file, with every game once.",
	Examples: []string{"arena merge -o match.jsonl shard-*.jsonl"},
	Run:      runMerge,
}

func runMerge(flags *cli.Flags) error {
	output := flags.String("o", "-", "the merged `file`; games already in it are kept")
	paths := flags.Parse()
	if err := cmp.Or(cli.CheckOutput(fileOf(*output)), requireMemory(append(paths, *output)...)); err != nil {
		return err
	}
	var e arena.Event
	before := stored(*output)
	if before != nil {
		if err := read(&e, *output); err != nil && !errors.Is(err, arena.ErrEmpty) {
			return cli.BadInputf("will not write %v", err)
		}
	}
	if err := read(&e, paths...); err != nil {
		return cli.BadInput(err)
	}
	// The games of the old file are among those that are written.
	return write(*output, &e, func(io.Reader) bool { return true }, func(w io.Writer) error {
		if now := stored(*output); now != nil && now.Size() > 0 && (!os.SameFile(before, now) || before.Size() != now.Size()) {
			return fmt.Errorf("will not write %s: another program wrote to it during the merge; run the merge again", *output)
		}
		return e.Write(w)
	})
}

// fileOf names an output for checks, which standard output needs too after >>.
func fileOf(output string) string {
	if output == "-" {
		return "/dev/stdout"
	}
	return output
}

// stored describes the regular file that an output would replace, if there is one.
func stored(output string) os.FileInfo {
	info, err := os.Stat(output)
	if output == "-" || err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}

// bytesPerFileByte is the memory that games and their summary take, for their size in a file.
const bytesPerFileByte = 5

func gamesMemory(paths ...string) (bytes int64) {
	for _, path := range paths {
		if info := stored(path); info != nil {
			bytes += bytesPerFileByte * info.Size()
		}
	}
	return bytes
}

// requireMemory makes room to hold the games of some files.
func requireMemory(paths ...string) error {
	debug.SetGCPercent(20) // nearly all of the heap is games that stay, so Go's usual doubling would be waste
	return memory.Require(gamesMemory(paths...))
}

// refusePrecious refuses an output that no report could bring back.
func refusePrecious(output string) error {
	if stored(output) == nil {
		return nil
	}
	file, err := os.Open(output)
	if err != nil {
		return nil // the saver keeps what it cannot read
	}
	defer file.Close()
	text := bufio.NewReader(cli.Decoded(file))
	if start, _ := text.Peek(text.Size()); roster.Begins(string(start)) {
		return cli.BadInputf("will not write %s: it is a roster, which the report would replace", output)
	} else if arena.IsEventFile(text) {
		return cli.BadInputf("will not write %s: it is a match file, which the report would replace", output)
	}
	return nil
}

func read(e *arena.Event, paths ...string) error {
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		repeated, err := e.Read(cli.Decoded(file))
		if file.Close(); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		} else if repeated > 0 {
			say(fmt.Sprintf("%s: %d games were already read, and count once.", path, repeated))
		}
	}
	return nil
}

func write(path string, e *arena.Event, continues func(io.Reader) bool, render func(io.Writer) error) error {
	if path == "-" {
		return writeStdout(render)
	}
	if err := new(cli.Saver).Stream(path, continues, render); err != nil {
		return err
	}
	fmt.Printf("%s\nWrote %s\n", e.Summary(), path)
	return nil
}

// writeStdout writes a whole file to standard output: exactly, unless that is a
// terminal, which would obey the control codes in the players' texts.
func writeStdout(render func(io.Writer) error) error {
	out := bufio.NewWriter(os.Stdout)
	if term.IsTerminal(int(os.Stdout.Fd())) {
		out.Reset(transform.NewWriter(os.Stdout, runes.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\n' {
				return '?'
			}
			return r
		})))
	}
	return cmp.Or(render(out), out.Flush())
}
