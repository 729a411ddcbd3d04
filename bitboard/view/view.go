// Package view holds what all the pages share: the board component, the graph and the style.
//
// Scripts are ES modules, so that tools can check them. A page gets them joined into one, so
// that it can be a single file. Their top-level names must therefore differ, and each import
// is one line.
package view

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed *.js *.css *.html
var shared embed.FS

// Read returns an embedded file, and panics if it is missing.
func Read(files fs.FS, name string) string {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// LivePage returns the frame of a game's live board, which loads /page.css and /page.js.
func LivePage(game string) string {
	return strings.ReplaceAll(Read(shared, "live.html"), "{{game}}", game)
}

// Style returns the common style sheet, and then any others of this package.
func Style(more ...string) string {
	style := Read(shared, "style.css") + Read(shared, "board.css")
	for _, name := range more {
		style += Read(shared, name)
	}
	return style
}

// Script returns a module after all that it imports, from its own folder or from this package.
func Script(files fs.FS, name string) string {
	b := bundle{taken: map[string]bool{}}
	b.WriteString("\"use strict\";\n")
	b.add(files, name)
	return b.String()
}

type bundle struct {
	strings.Builder
	taken map[string]bool
}

func (b *bundle) add(files fs.FS, name string) {
	if b.taken[name] {
		return
	}
	b.taken[name] = true
	var own strings.Builder
	for line := range strings.Lines(Read(files, name)) {
		if !strings.HasPrefix(line, "import ") {
			own.WriteString(strings.TrimPrefix(line, "export "))
		} else if from := strings.Split(line, `"`)[1]; strings.Contains(from, "/bitboard/view/") {
			b.add(shared, path.Base(from))
		} else {
			b.add(files, path.Join(path.Dir(name), from))
		}
	}
	b.WriteString(own.String())
}
