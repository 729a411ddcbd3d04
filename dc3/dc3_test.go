package dc3_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
)

var boards = []dc3.Board{dc3.Small, dc3.Large}

func Example() {
	game := dc3.NewGame(dc3.Small.Start())
	for _, text := range []string{"11E", "14N"} {
		move, _ := dc3.ParseMove(text)
		fmt.Println(move, game.Play(move))
	}
	fmt.Println(game.Position().Compact())
	// Output:
	// 11E <nil>
	// 14N square 1,3 is occupied
	// .0..1/1...0/0...1/1...0
}

func TestPerft(t *testing.T) {
	for _, board := range boards {
		for i, want := range truth.Totals(board, "perft") {
			if got := board.Start().Perft(i + 1); got != want {
				t.Errorf("%v at depth %d: %d, want %d", board, i+1, got, want)
			}
		}
	}
}

// plainBoard is the game on rows of '0', '1' and '.'.
type plainBoard []string

func (b plainBoard) at(x, y int) byte {
	if y < 0 || y >= len(b) || x < 0 || x >= len(b[y]) {
		return '#'
	}
	return b[y][x]
}

func (b plainBoard) hasLine(mark byte) bool {
	for y := range b {
		for x := range b[y] {
			for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
				if b.at(x, y) == mark && b.at(x+d[0], y+d[1]) == mark && b.at(x+2*d[0], y+2*d[1]) == mark {
					return true
				}
			}
		}
	}
	return false
}

// successors maps each move's name to the board after it.
func (b plainBoard) successors(mark byte) map[string]string {
	after := map[string]string{}
	for y := range b {
		for x := range b[y] {
			for letter, d := range map[string][2]int{"N": {0, -1}, "S": {0, 1}, "E": {1, 0}, "W": {-1, 0}} {
				if b.at(x, y) == mark && b.at(x+d[0], y+d[1]) == '.' {
					text, stride := []byte(strings.Join(b, "/")), len(b[0])+1
					text[y*stride+x], text[(y+d[1])*stride+x+d[0]] = '.', mark
					after[fmt.Sprint(x+1, "", y+1, letter)] = string(text)
				}
			}
		}
	}
	return after
}

func TestRulesAgreeWithArrays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 2000 {
		p := truth.RandomPosition(random, boards[i%2])
		mark := '0' + byte(p.Turn())
		want := plainBoard(strings.Split(p.Compact(), "/")).successors(mark)
		moves := p.AppendMoves(nil)
		if len(moves) != len(want) {
			t.Fatalf("%s: moves %v, want %v", p.Compact(), moves, want)
		}
		for _, move := range moves {
			next := p.After(move)
			if next.Compact() != want[move.String()] || (next.Outcome().Ending == dc3.Line) != plainBoard(strings.Split(next.Compact(), "/")).hasLine(mark) {
				t.Fatalf("%s: %v gives %s, %v", p.Compact(), move, next.Compact(), next.Outcome())
			}
		}
		for code := range 9 * 9 * 4 {
			move := dc3.Move{Column: uint8(code % 9), Row: uint8(code / 9 % 9), Direction: dc3.Direction(code / 81)}
			if (p.Check(move) == nil) != slices.Contains(moves, move) {
				t.Fatalf("%s: Check(%v) is %v", p.Compact(), move, p.Check(move))
			}
		}
	}
}

func TestNoMoveLoses(t *testing.T) {
	p, err := dc3.ParsePosition("001../001../11.../.....", dc3.White)
	if want := (dc3.Outcome{Ending: dc3.Blocked, Winner: dc3.Black}); err != nil || p.Outcome() != want {
		t.Errorf("%v, %v", p.Outcome(), err)
	}
}

func TestThirdOccurrenceDrawsAndUndoTakesItBack(t *testing.T) {
	game := dc3.NewGame(dc3.Small.Start())
	for text := range strings.FieldsSeq("11E 51W 21W 41E 11E 51W 21W 41E") {
		move, _ := dc3.ParseMove(text)
		if game.Outcome().Over() || game.Play(move) != nil {
			t.Fatalf("stopped before %v", move)
		}
	}
	if game.Outcome().Ending != dc3.Repetition {
		t.Errorf("outcome %v", game.Outcome())
	}
	if game.Undo(); game.Outcome().Over() || game.Occurrences(game.Start()) != 2 {
		t.Errorf("after undo: %v", game.Outcome())
	}
}

func TestEverySpellingOfABoard(t *testing.T) {
	const small = "0, , , ,1\n1, , , ,0\n0, , , ,1\n1, , , ,0\n"
	const large = " , , , , , , \n ,0, , , ,1, \n ,1, , , ,0, \n ,0, , , ,1, \n ,1, , , ,0, \n , , , , , , \n"
	for board, clean := range map[dc3.Board]string{dc3.Small: small, dc3.Large: large} {
		if board.Start().String() != clean {
			t.Errorf("%v is written\n%s", board, board.Start())
		}
		header := "1 2 3 4 5 6 7"[:2*board.Grid().Width()-1]
		number := func(text, header, gap string) string {
			for i, row := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
				header += fmt.Sprint("\n", i+1, gap, row)
			}
			return header
		}
		dotted := strings.NewReplacer(" ", ".", ",", " ").Replace(clean)
		for _, text := range []string{
			clean, dotted, board.Start().Compact(),
			strings.ReplaceAll(clean, ",", "  ,  "),
			strings.ReplaceAll(clean, " ", "_"),
			strings.ReplaceAll(clean, " ", ""),
			strings.ReplaceAll(clean, ",", ";"),
			strings.NewReplacer(" ", "", ",", "\t").Replace(strings.ReplaceAll(clean, " ", "_")),
			strings.NewReplacer("0", "O", "1", "x").Replace(clean),
			strings.ReplaceAll(clean, " \n", "\n"),
			"\r\n# a comment\r\n" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
			header + "\n" + clean,
			number(clean, "  "+header, " "),
			number(dotted, "  "+header, " "),
			number(clean, ","+strings.ReplaceAll(header, " ", ","), ","),
		} {
			if p, err := dc3.ParsePosition(text, dc3.White); err != nil || p != board.Start() {
				t.Errorf("%q gave %v, %v", text, p.Compact(), err)
			}
		}
	}
}

func TestBadBoardsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                             "empty",
		"0...1/1...0/0...1":               "3 rows",
		"0...1\n\n1..0\n0...1\n1...0":     "line 3: row 2 has 4 squares",
		"0...1\n1.?.0\n0...1\n1...0":      `line 2: column 3 holds "?"`,
		"00..1/1...0/0...1/1...0":         "white has 5",
		"000.1/111.0/...../.....":         "both sides",
		"1 0...1/2 1...0/4 0...1/4 1...0": "does not start with 3",
	} {
		if _, err := dc3.ParsePosition(text, dc3.White); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestParseMove(t *testing.T) {
	if move, err := dc3.ParseMove(" 1 4 e "); err != nil || move.String() != "14E" {
		t.Errorf("%v, %v", move, err)
	}
	for _, text := range []string{"", "14", "14X", "14EE", "E14", "1é"} {
		if _, err := dc3.ParseMove(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	for _, board := range boards {
		b.Run(board.String(), func(b *testing.B) {
			var leaves uint64
			for b.Loop() {
				leaves += board.Start().Perft(5)
			}
			b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
		})
	}
}

func BenchmarkWinDetection(b *testing.B) {
	for p := dc3.Large.Start(); b.Loop(); {
		p.Outcome()
	}
}
