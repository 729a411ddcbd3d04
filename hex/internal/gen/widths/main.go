// Widths writes hex/internal/wide: a wider bitboard for each range of boards, and copies
// of the packages that use one. Generics would turn every operation on a set into an
// indirect call.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

//go:generate go run . ../..

// Four words still stay in registers, and hold 15x15. Six hold 19x19.
var widths = []width{{15}, {19}}

// copied names the packages of hex/internal that depend on the bitboard.
var copied = []string{"cellset", "board", "vc", "features", "eval", "solver", "tree", "core", "line"}

// everyWidthTest is the one file of a package's tests that is copied with it.
const everyWidthTest = "widths_test.go"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("widths needs the path of hex/internal")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(internal string) error {
	files, err := generate(internal)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(internal, "wide")); err != nil {
		return err
	}
	for path, source := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, source, 0o644); err != nil {
			return err
		}
	}
	return nil
}

var copiedImport = regexp.MustCompile(`"bitply/hex/internal/(` + strings.Join(copied, "|") + `)"`)

// generate returns every file of wide, by path.
func generate(internal string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, pkg := range copied {
		entries, err := os.ReadDir(filepath.Join(internal, pkg))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := entry.Name()
			if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") && name != everyWidthTest {
				continue
			}
			for _, w := range widths {
				if files[filepath.Join(internal, w.folder(), pkg, name)], err = w.copy(internal, pkg+"/"+name); err != nil {
					return nil, fmt.Errorf("%s/%s: %w", pkg, name, err)
				}
			}
		}
	}
	return files, nil
}

func (w width) folder() string { return fmt.Sprint("wide/side", w.Side) }

// copy returns a file's twin for this width.
func (w width) copy(internal, file string) ([]byte, error) {
	source, err := os.ReadFile(filepath.Join(internal, file))
	if file == "cellset/set.go" {
		file = "gen/widths/set.go.tmpl"
		source, err = w.set()
	}
	if err != nil {
		return nil, err
	}
	header := fmt.Appendf(nil, "// Code generated from hex/internal/%s by go generate ./hex/internal/gen/widths. DO NOT EDIT.\n\n", file)
	return format.Source(append(header, copiedImport.ReplaceAll(source, []byte(`"bitply/hex/internal/`+w.folder()+`/$1"`))...))
}
