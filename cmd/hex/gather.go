package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bitply/cmd/internal/cli"
	"bitply/hex/record"
	"bitply/hex/review"
)

// gathered is the games that some operands name.
type gathered struct {
	*review.Batch
	files []string
	many  bool // there is a folder, or more than one operand or game
}

// gather reads files, links and folders. One game that cannot be read is an error, but among many it is skipped.
func gather(operands []string, chosen bool, readOne func(string) (record.Source, error)) (g gathered, err error) {
	g.Batch, g.many = new(review.Batch), len(operands) > 1
	seen := map[string]bool{}
	for _, operand := range operands {
		paths := []string{operand}
		if info, err := os.Stat(operand); err == nil && info.IsDir() {
			if paths, err = recordsIn(operand); err != nil {
				return g, cli.BadInput(err)
			}
			g.many = true
		}
		for _, path := range paths {
			if absolute, _ := filepath.Abs(path); !seen[absolute] {
				g.files, seen[absolute] = append(g.files, path), true
			}
		}
	}
	if chosen && g.many {
		return g, cli.BadInputf("-game takes one game of one file")
	}
	for _, path := range g.files {
		if err := g.read(path, chosen, readOne); err != nil {
			return g, cli.BadInput(err)
		}
	}
	if g.many = g.many || len(g.Entries)+len(g.Skipped) > 1; len(g.Entries) == 0 {
		return g, cli.BadInput(errors.Join(g.Skipped[:min(len(g.Skipped), 10)]...))
	}
	return g, nil
}

// read fails for what was mistyped, which is better known before the long work.
func (g gathered) read(operand string, chosen bool, readOne func(string) (record.Source, error)) error {
	name := operand
	if operand == "-" {
		name = "standard input"
	}
	if _, err := os.Stat(operand); chosen || err != nil && operand != "-" {
		source, err := readOne(operand)
		if err != nil {
			return err
		}
		return g.Add(name, source)
	}
	text, err := readRecord(operand)
	if err != nil {
		return g.Skip(err)
	}
	return g.AddAll(name, text)
}

// recordsIn lists the records in a folder and below it, but for hidden ones.
func recordsIn(folder string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch hidden := err == nil && path != "." && strings.HasPrefix(entry.Name(), "."); {
		case err != nil:
			return cli.InFile(folder, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || !slices.Contains([]string{".sgf", ".hsgf", ".txt"}, strings.ToLower(filepath.Ext(path))):
		case entry.Type()&^fs.ModeSymlink == 0:
			paths = append(paths, filepath.Join(folder, path))
		}
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = cli.BadInputf("%s holds no .sgf, .hsgf or .txt file", folder)
	}
	return paths, err
}
