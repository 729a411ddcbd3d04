package main

import (
	"fmt"
	"path/filepath"

	"bitply/cmd/arena/internal/roster"
	"bitply/cmd/internal/cli"
)

var unpackCommand = cli.Command{
	Name: "unpack", Operands: "FOLDER",
	Summary: "Unpack a folder of submissions, and list them in a roster.",
	Details: `
A submission is a zip, named NAME.zip or submission-NAME.zip, or a student's files as
Moodle names them. Each goes into a folder below entrants/, beside the roster. Nothing
is run but -build. Identical submissions are pointed out.
Run it again for late or new submissions: the roster's other rows and columns stay.`,
	Examples: []string{
		"arena unpack -roster class.csv submissions",
		"arena unpack -build 'make || cc -O2 -o hex *.c' submissions",
		"arena unpack -cmd 'python3 main.py {host} {port} {game} {color}' submissions",
	},
	Run: runUnpack,
}

func runUnpack(flags *cli.Flags) (err error) {
	named := flags.String("roster", "class.csv", "the roster's `file`, to write or bring up to date")
	command := flags.String("cmd", "", "the `command` of every submission (default: guessed from its files)")
	build := flags.String("build", "", "a shell `command` to run in each submission that has only source")
	folders := flags.Parse()
	u := roster.Unpacker{Folder: filepath.Dir(*named), Command: *command, Build: *build, Say: say}
	path, old := *named, ""
	if err := cli.CheckWritable(path); err != nil {
		return err
	}
	if stored(path) != nil {
		if old, err = cli.ReadText(path); err != nil {
			return err
		}
	}
	text, err := u.Unpack(folders[0], old)
	if err != nil {
		return cli.BadInputf("will not write %s: %w", path, err)
	}
	if text == old {
		return nil
	}
	saver := cli.Saver{Continues: func(old, text string, _ bool) bool { return roster.Continues(old, text) }}
	if err := saver.Save(path, roster.ForExcel(text)); err != nil {
		return err
	}
	fmt.Println("Wrote", path)
	return nil
}
