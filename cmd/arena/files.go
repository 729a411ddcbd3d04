package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"bitply/bench/arena"
	"bitply/cmd/internal/cli"
)

var reportCommand = cli.Command{
	Name: "report", Operands: "FILE...",
	Summary:  "Write a match as one HTML page, with a replay of every game.",
	Examples: []string{"arena report match.jsonl", "arena report -o final.html shard-*.jsonl"},
	Setup: func(flags *flag.FlagSet) func([]string) error {
		output := flags.String("o", "", `the page's `+"`file`"+`, or "-" for standard output (default: the first FILE, with .html)`)
		return func(paths []string) error {
			if len(paths) == 0 {
				return errNoFiles
			}
			if *output == "" {
				*output = strings.TrimSuffix(paths[0], ".jsonl") + ".html"
			}
			return report(paths, *output)
		}
	},
}

var mergeCommand = cli.Command{
	Name: "merge", Operands: "FILE...",
	Summary:  "Join the shards of a match into one file, with every game once.",
	Examples: []string{"arena merge -o match.jsonl shard-*.jsonl"},
	Setup: func(flags *flag.FlagSet) func([]string) error {
		output := flags.String("o", "-", "the merged `file`; games already in it are kept")
		return func(paths []string) error {
			if len(paths) == 0 {
				return errNoFiles
			}
			return merge(paths, *output)
		}
	},
}

var errNoFiles = cli.BadInputf("name at least one match file")

func report(paths []string, output string) error {
	if err := cli.CheckOutput(fileOf(output), paths...); err != nil {
		return err
	}
	if isMatchFile(output) {
		return cli.BadInputf("will not write %s: it is a match file, which the page would replace", output)
	}
	if err := requireForFiles(paths); err != nil {
		return err
	}
	var all arena.Merger
	if err := readAll(&all, paths); err != nil {
		return cli.BadInput(err)
	}
	match := all.Match()
	return write(output, match, match.WritePage)
}

func merge(paths []string, output string) error {
	if err := cli.CheckOutput(fileOf(output)); err != nil {
		return err
	}
	if err := requireForFiles(append([]string{output}, paths...)); err != nil {
		return err
	}
	var all arena.Merger
	before := stored(output)
	if before != nil {
		if err := readAll(&all, []string{output}); err != nil && !errors.Is(err, arena.ErrEmpty) {
			return cli.BadInputf("will not write %v", err)
		}
	}
	if err := readAll(&all, paths); err != nil {
		return cli.BadInput(err)
	}
	match := all.Match()
	return write(output, match, func(w io.Writer) error {
		if changed(before, stored(output)) {
			return fmt.Errorf("will not write %s: another program wrote to it during the merge; run the merge again", output)
		}
		return match.Write(w)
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

func isMatchFile(output string) bool {
	if stored(output) == nil {
		return false
	}
	file, err := os.Open(output)
	if err != nil {
		return false
	}
	defer file.Close()
	return arena.IsMatchFile(cli.Decoded(file))
}

func readAll(all *arena.Merger, paths []string) error {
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

func readOne(all *arena.Merger, path string) (repeated int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err.(*os.PathError).Err
	}
	defer file.Close()
	return all.Read(cli.Decoded(file))
}

func write(path string, match *arena.Match, render func(io.Writer) error) error {
	if path == "-" {
		return writeStdout(render)
	}
	if err := cli.WriteFile(path, render); err != nil {
		return err
	}
	fmt.Printf("%s\nWrote %s\n", match.Summary(), path)
	return nil
}
