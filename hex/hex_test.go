package hex_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"bitply/hex"
)

func Example() {
	p := hex.NewPosition(hex.Square(3))
	for _, name := range []string{"b2", "a2", "c1", "b1", "a3"} {
		cell, _ := p.Size().ParseName(name)
		p = p.After(cell)
	}
	fmt.Print(p)
	fmt.Println(p.Winner())
	// Output:
	//    a b c
	//  1  . O X  1
	//   2  O X .  2
	//    3  X . .  3
	//        a b c
	// black true
}

// plainBoard is Hex on an array: 0 is empty, and 1 and 2 are the players.
type plainBoard struct {
	width, height int
	cells         [hex.MaxSide][hex.MaxSide]int8
}

var steps = [6][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}}

func (b *plainBoard) joined(player hex.Player) bool {
	var seen [hex.MaxSide][hex.MaxSide]bool
	var stack [hex.MaxSide * hex.MaxSide][2]int8
	size := 0
	push := func(x, y int) {
		if x >= 0 && x < b.width && y >= 0 && y < b.height && !seen[y][x] && b.cells[y][x] == int8(player+1) {
			seen[y][x], stack[size] = true, [2]int8{int8(x), int8(y)}
			size++
		}
	}
	for i := range hex.MaxSide {
		if player == hex.Black {
			push(i, 0)
		} else {
			push(0, i)
		}
	}
	for size > 0 {
		size--
		x, y := int(stack[size][0]), int(stack[size][1])
		if player == hex.Black && y == b.height-1 || player == hex.White && x == b.width-1 {
			return true
		}
		for _, d := range &steps {
			push(x+d[0], y+d[1])
		}
	}
	return false
}

func randomBoard(random *rand.Rand, width, height, stones int) (hex.Position, plainBoard) {
	size, _ := hex.NewSize(width, height)
	p, b := hex.NewPosition(size), plainBoard{width: width, height: height}
	for _, n := range random.Perm(width * height)[:stones] {
		b.cells[n/width][n%width] = int8(p.Turn() + 1)
		p = p.After(hex.CellAt(n%width, n/width))
	}
	return p, b
}

func TestRulesAgreeWithArraysOnEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 121 * 60 {
		width, height := 1+i%11, 1+i/11%11
		p, b := randomBoard(random, width, height, width*height-random.IntN(width*height/2+1))
		for player := range hex.Player(2) {
			if p.Joined(player) != b.joined(player) {
				t.Fatalf("Joined(%v) is wrong on\n%v", player, p)
			}
			for cell := range p.Empty().Cells() {
				if !p.Joined(player) && p.WinningCells(player).Has(cell) != p.With(player, hex.Cell(cell)).Joined(player) {
					t.Fatalf("WinningCells(%v) is wrong at %v on\n%v", player, hex.Cell(cell), p)
				}
			}
		}
	}
}

func TestNamesMirrorTheTournamentsColumns(t *testing.T) {
	size := hex.Square(7)
	if cell, err := size.ParseName("E2"); err != nil || cell.String() != "3 2" || size.Name(cell) != "e2" {
		t.Errorf("e2 is %v, %v", cell, err)
	}
	for _, name := range []string{"", "e", "h1", "a0", "a8", "a-1", "11", "a1x", "é1"} {
		if _, err := size.ParseName(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

// BenchmarkWinDetection's target is a speed-up of 5. The boards are too many for
// the branch predictor to learn, and from half full to full.
func BenchmarkWinDetection(b *testing.B) {
	random := rand.New(rand.NewPCG(2, 2))
	positions, boards := make([]hex.Position, 1<<13), make([]plainBoard, 1<<13)
	for i := range positions {
		positions[i], boards[i] = randomBoard(random, 11, 11, 60+random.IntN(62))
	}
	var fast, plain time.Duration
	balance := 0
	for b.Loop() {
		start := time.Now()
		for i := range positions {
			if positions[i].Joined(hex.Player(i & 1)) {
				balance++
			}
		}
		middle := time.Now()
		for i := range boards {
			if boards[i].joined(hex.Player(i & 1)) {
				balance--
			}
		}
		fast, plain = fast+middle.Sub(start), plain+time.Since(middle)
	}
	if balance != 0 {
		b.Fatal("the two versions disagree")
	}
	b.ReportMetric(float64(fast)/float64(b.N*len(boards)), "ns/bitboard")
	b.ReportMetric(float64(plain)/float64(b.N*len(boards)), "ns/array")
	b.ReportMetric(float64(plain)/float64(fast), "speed-up")
}
