package gen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitply/hex/rules"
)

// proved stands in for the 7x7 part, which takes long to solve.
const proved = "7x7 / 1 e3:win:0\n"

func writeFile(path string, data []byte) error { return os.WriteFile(path, data, 0o644) }

func grown(t *testing.T, start string, steps ...string) (path string, err error) {
	path = filepath.Join(t.TempDir(), "book.txt")
	if err := os.WriteFile(path, []byte(start), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, positions := range steps {
		if err := (Book{Playouts: 4, Threads: 2, Write: writeFile}).Grow(t.Context(), path, positions); err != nil {
			return path, err
		}
	}
	return path, nil
}

func TestBookResumesAndBacksValuesUp(t *testing.T) {
	path, err := grown(t, proved, "8=20", "8=60")
	graphs, _ := load(path)
	g, size, linked := graphs[rules.Square(8)], rules.Square(8), 0
	if err != nil || len(g) != 60 {
		t.Fatalf("%d positions: %v", len(g), err)
	}
	for cell := range size.Cells().All() {
		if g.child(newNode(rules.NewPosition(size)), cell) == nil {
			t.Errorf("%s has no value", size.Name(cell))
		}
	}
	for _, n := range g {
		for _, c := range n.Moves {
			if child := g.child(n, c.Move); child != nil && !child.Moves[0].Score.Proved() {
				if linked++; c.Score != -child.Moves[0].Score {
					t.Errorf("%s has %+v, but %s has %+v", n.key, c, child.key, child.Moves[0])
				}
			}
		}
	}
	if linked < 50 {
		t.Errorf("only %d moves lead to a position", linked)
	}
}

func TestDamagedBookNamesItsLine(t *testing.T) {
	for line, wanted := range map[string]string{
		"8x8 a1/a1 5 b2:0:1": "occupied", "8x8 h8/ 5 b2:0:1": "key", "8x8 a1/ 5": "no moves", "8x8 a1/ 5 b2:x:1": "score",
	} {
		path, err := grown(t, proved+line, "8=1")
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "line 2") || !strings.Contains(err.Error(), wanted) || string(kept) != proved+line {
			t.Errorf("%q gives %v", line, err)
		}
	}
}
