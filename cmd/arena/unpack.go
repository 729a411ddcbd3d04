package main

import (
	"flag"
	"fmt"
	"io"
	"path/filepath"

	"bitply/cmd/arena/internal/roster"
	"bitply/cmd/internal/cli"
)

var unpackCommand = cli.Command{
	Name: "unpack", Operands: "FOLDER",
	Summary: "Unpack a folder of submission-NAME.zip files, and list them in a roster.",
	Details: `
Each goes into a folder below entrants/, beside the roster. Nothing is built or run.
Run it again for late or new submissions: the roster's other rows and columns stay.`,
	Examples: []string{"arena unpack -roster class.csv submissions", "arena unpack -cmd 'python3 main.py {host} {port} {game} {color}' submissions"},
	Setup: func(flags *flag.FlagSet) func([]string) error {
		path := flags.String("roster", "class.csv", "the roster's `file`, to write or bring up to date")
		command := flags.String("cmd", "", "the `command` of every submission (default: guessed from its files)")
		return func(folders []string) error {
			if len(folders) != 1 {
				return cli.BadInputf("name one folder of submissions")
			}
			return unpack(folders[0], *path, *command)
		}
	},
}

func unpack(submissions, path, command string) (err error) {
	if err := cli.CheckWritable(path); err != nil {
		return err
	}
	old := ""
	if stored(path) != nil {
		if old, err = cli.ReadText(path); err != nil {
			return err
		}
	}
	text, report, err := roster.Unpack(submissions, filepath.Dir(path), old, command)
	if err != nil {
		return cli.BadInputf("will not write %s: %w", path, err)
	}
	printLines(report)
	if text == old {
		return nil
	}
	if err := cli.WriteFile(path, func(w io.Writer) error { return roster.Write(w, text) }); err != nil {
		return err
	}
	fmt.Println("Wrote", path)
	return nil
}
