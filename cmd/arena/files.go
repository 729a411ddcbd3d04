package main

import (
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
			match, err := readAll(paths)
			if err != nil {
				return err
			}
			if *output == "" {
				*output = strings.TrimSuffix(paths[0], ".jsonl") + ".html"
			}
			return write(*output, match, match.WritePage)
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
			if info, err := os.Stat(*output); err == nil && info.Size() > 0 && len(paths) > 0 {
				paths = append([]string{*output}, paths...)
			}
			match, err := readAll(paths)
			if err != nil {
				return err
			}
			return write(*output, match, match.Write)
		}
	},
}

func readAll(paths []string) (match *arena.Match, err error) {
	if len(paths) == 0 {
		return nil, cli.BadInputf("name at least one match file")
	}
	for _, path := range paths {
		part, err := readOne(path)
		repeated := 0
		if match == nil {
			match = part
		} else if err == nil {
			repeated, err = match.Merge(part)
		}
		if err != nil {
			return nil, cli.BadInputf("%s: %s", path, arena.Printable(err.Error()))
		}
		if repeated > 0 {
			fmt.Fprintf(os.Stderr, "%s: %d games were already in an earlier file, and count once.\n", path, repeated)
		}
	}
	return match, nil
}

func readOne(path string) (*arena.Match, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err.(*os.PathError).Err
	}
	defer file.Close()
	return arena.Read(cli.Decoded(file))
}

func write(path string, match *arena.Match, render func(io.Writer) error) error {
	if path == "-" {
		return render(os.Stdout)
	}
	var text strings.Builder
	if err := render(&text); err != nil {
		return err
	}
	if err := cli.WriteText(path, text.String()); err != nil {
		return err
	}
	fmt.Printf("%s\nWrote %s\n", match.Summary(), path)
	return nil
}
