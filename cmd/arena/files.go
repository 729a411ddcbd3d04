package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"bitply/bench/arena"
	"bitply/cmd/arena/internal/roster"
	"bitply/cmd/internal/cli"
)

var reportCommand = cli.Command{
	Name: "report", Operands: "FILE...",
	Summary:  "Write a match or a tournament as one HTML page, as scores in CSV, or as games in SGF.",
	Examples: []string{"arena report match.jsonl", "arena report -o final.html shard-*.jsonl", "arena report -o scores.csv class.jsonl", "arena report -o games.sgf match.jsonl"},
	Run:      runReport,
}

func runReport(flags *cli.Flags) error {
	output := flags.String("o", "", "the `file` to write, or - for standard output (default: the first FILE, with .html)")
	format := flags.String("format", "", "the `kind` of file: html, csv or sgf (default: by the ending of -o, or else html)")
	paths := flags.Parse()
	if *output == "" {
		*output = strings.TrimSuffix(paths[0], ".jsonl") + "." + cmp.Or(*format, "html")
	}
	render := renderers[cmp.Or(*format, strings.ToLower(strings.TrimPrefix(filepath.Ext(*output), ".")))]
	if render == nil && *format != "" {
		return cli.BadInputf("-format must be html, csv or sgf, not %q", *format)
	} else if render == nil {
		render = renderers["html"]
	}
	return report(paths, *output, render)
}

type renderer = func(arena.Event, io.Writer) error

var renderers = map[string]renderer{"html": arena.Event.WritePage, "csv": arena.Event.WriteCSV, "sgf": arena.Event.WriteSGF}

var mergeCommand = cli.Command{
	Name: "merge", Operands: "FILE...",
	Summary:  "Join the shards of a match or a tournament into one file, with every game once.",
	Examples: []string{"arena merge -o match.jsonl shard-*.jsonl"},
	Run:      runMerge,
}

func runMerge(flags *cli.Flags) error {
	output := flags.String("o", "-", "the merged `file`; games already in it are kept")
	paths := flags.Parse()
	return merge(paths, *output)
}

func report(paths []string, output string, render renderer) error {
	if err := cli.CheckOutput(fileOf(output), paths...); err != nil {
		return err
	}
	if kind := preciousKind(output); kind != "" {
		return cli.BadInputf("will not write %s: it is %s, which the report would replace", output, kind)
	}
	if err := requireForFiles(paths); err != nil {
		return err
	}
	event, err := readEvent(&arena.Collection{Room: gamesIn(paths)}, paths)
	if err != nil {
		return err
	}
	continues := func(old io.Reader) bool { return arena.IsEarlierReport(event, render, old) }
	return write(output, event, continues, func(w io.Writer) error { return render(event, w) })
}

func merge(paths []string, output string) error {
	if err := cli.CheckOutput(fileOf(output)); err != nil {
		return err
	}
	if err := requireForFiles(append([]string{output}, paths...)); err != nil {
		return err
	}
	all := arena.Collection{Room: gamesIn(append([]string{output}, paths...))}
	before := stored(output)
	if before != nil {
		if err := readAll(&all, []string{output}); err != nil && !errors.Is(err, arena.ErrEmpty) {
			return cli.BadInputf("will not write %v", err)
		}
	}
	event, err := readEvent(&all, paths)
	if err != nil {
		return err
	}
	// The games of the old file are among those that are written.
	return write(output, event, func(io.Reader) bool { return true }, func(w io.Writer) error {
		if changed(before, stored(output)) {
			return fmt.Errorf("will not write %s: another program wrote to it during the merge; run the merge again", output)
		}
		return event.Write(w)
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

func changed(before, now os.FileInfo) bool {
	return now != nil && now.Size() > 0 && (before == nil || !os.SameFile(before, now) || before.Size() != now.Size())
}

// preciousKind says what an output is, if it is a file that no report can bring back.
func preciousKind(output string) string {
	if stored(output) == nil {
		return ""
	}
	file, err := os.Open(output)
	if err != nil {
		return ""
	}
	defer file.Close()
	var start strings.Builder
	text := cli.Decoded(file)
	_, _ = io.CopyN(&start, text, 4096) // it may be shorter
	switch {
	case arena.IsMatchFile(io.MultiReader(strings.NewReader(start.String()), text)):
		return "a match file"
	case roster.Begins(start.String()):
		return "a roster"
	}
	return ""
}

func readEvent(all *arena.Collection, paths []string) (arena.Event, error) {
	if err := readAll(all, paths); err != nil {
		return nil, cli.BadInput(err)
	}
	event, err := all.Event()
	if err != nil {
		return nil, cli.BadInputf("%s: %w", paths[0], err)
	}
	return event, nil
}

func readAll(all *arena.Collection, paths []string) error {
	for _, path := range paths {
		repeated, err := readOne(all, path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if repeated > 0 {
			fmt.Fprintf(os.Stderr, "%s: %d games were already in an earlier file, and count once.\n", path, repeated)
		}
	}
	return nil
}

func readOne(all *arena.Collection, path string) (repeated int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err.(*os.PathError).Err
	}
	defer file.Close()
	return all.Read(cli.Decoded(file))
}

func write(path string, event arena.Event, continues func(io.Reader) bool, render func(io.Writer) error) error {
	if path == "-" {
		return writeStdout(render)
	}
	if err := new(cli.Saver).Stream(path, continues, render); err != nil {
		return err
	}
	fmt.Printf("%s\nWrote %s\n", event.Summary(), path)
	return nil
}
