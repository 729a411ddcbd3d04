package book

import (
	"reflect"
	"strings"
	"testing"

	"bitply/hex/rules"
)

// Find searches by halves, so this also checks the order of the lines.
func TestEveryLineIsFoundWithEitherColourFirst(t *testing.T) {
	for _, line := range strings.Split(strings.TrimSpace(text), "\n")[1:] {
		words := strings.SplitN(line, " ", 3)
		size, _ := rules.ParseSize(words[0])
		p := rules.NewPosition(size)
		for player, stones := range strings.Split(words[1], "/") {
			for _, name := range strings.Fields(strings.ReplaceAll(stones, ",", " ")) {
				cell, _ := size.ParseName(name)
				p = p.With(rules.Player(player), cell).WithTurn(p.Turn().Other())
			}
		}
		want, err := ParseEntry(size, words[2])
		if got, found := Find(p); err != nil || !found || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: %v, found %v", line, err, got)
		}
		if got, found := Find(p.Mirrored().WithTurn(p.Turn().Other())); !found || got.Moves[0].Move != size.Mirror(want.Moves[0].Move) {
			t.Fatalf("%s: with White first, found %v", line, got)
		}
	}
	for _, side := range []int{1, 10, 19} {
		if got, found := Find(rules.NewPosition(rules.Square(side)).After(rules.CellAt(0, 0)).WithTurn(rules.Black).After(rules.CellAt(0, 1))); found {
			t.Errorf("found %v after two black stones", got)
		}
	}
	if got, found := Find(rules.NewPosition(rules.Square(2))); found {
		t.Errorf("found %v for 2x2", got)
	}
}
