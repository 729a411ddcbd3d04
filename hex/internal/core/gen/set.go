package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"text/template"
)

//go:embed set.go.tmpl
var setTemplate string

// width is a bitboard for boards up to one side.
type width struct{ Side int }

func (w width) Stride() int { return w.Side + 1 }
func (w width) Bits() int   { return 64 * w.Words() }
func (w width) Words() int  { return w.Side*w.Stride()/64 + 1 }
func (w width) Mask() int   { return 1<<bits.Len(uint(64*w.Words()-1)) - 1 }

// set returns the source of the bitboard. It spells out every word, since Go keeps an
// array in memory and does not unroll loops.
func (w width) set() ([]byte, error) {
	each := func(separator string) func(string) string {
		return func(pattern string) string {
			var words []string
			for i := range w.Words() {
				words = append(words, w.word(pattern, i))
			}
			return strings.Join(words, separator)
		}
	}
	t, err := template.New("").Funcs(template.FuncMap{"list": each(", "), "union": each(" | "), "lines": each("\n")}).Parse(setTemplate)
	if err != nil {
		return nil, err
	}
	var source bytes.Buffer
	err = t.Execute(&source, w)
	return source.Bytes(), err
}

var shiftCall = regexp.MustCompile(`\b(east|west|down|up)\(([\w.]+)\)`)

// word writes a pattern out for word i. In it, # stands for i, and east(s), west(s),
// down(s) and up(s) for that word of the set s0, s1, ... moved by a cell.
func (w width) word(pattern string, i int) string {
	return shiftCall.ReplaceAllStringFunc(strings.ReplaceAll(pattern, "#", strconv.Itoa(i)), func(call string) string {
		parts := shiftCall.FindStringSubmatch(call)
		direction, name := parts[1], parts[2]
		by, towards, from, source := w.Stride(), "<<", ">>", i-1
		if direction == "west" || direction == "up" {
			towards, from, source = ">>", "<<", i+1
		}
		if direction == "east" || direction == "west" {
			by = 1
		}
		own := fmt.Sprintf("%s%d%s%d", name, i, towards, by)
		if rowsFillWords := 64%w.Stride() == 0; source < 0 || source == w.Words() || by == 1 && rowsFillWords {
			return own
		}
		return fmt.Sprintf("(%s | %s%d%s%d)", own, name, source, from, 64-by)
	})
}
