package rules_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"bitply/hex/rules"
)

const side = 11

// plainBoard is Hex on an array: 0 is empty, and 1 and 2 are the players.
type plainBoard struct {
	width, height int
	cells         [side][side]int8
}

var steps = [6][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}}

func (b *plainBoard) joined(player rules.Player) bool {
	var seen [side][side]bool
	var stack [side * side][2]int8
	size := 0
	push := func(x, y int) {
		if x >= 0 && x < b.width && y >= 0 && y < b.height && !seen[y][x] && b.cells[y][x] == int8(player+1) {
			seen[y][x], stack[size] = true, [2]int8{int8(x), int8(y)}
			size++
		}
	}
	for i := range side {
		if player == rules.Black {
			push(i, 0)
		} else {
			push(0, i)
		}
	}
	for size > 0 {
		size--
		x, y := int(stack[size][0]), int(stack[size][1])
		if player == rules.Black && y == b.height-1 || player == rules.White && x == b.width-1 {
			return true
		}
		for _, d := range &steps {
			push(x+d[0], y+d[1])
		}
	}
	return false
}

func randomBoard(random *rand.Rand, width, height, stones int) (rules.Position, plainBoard) {
	size, _ := rules.NewSize(width, height)
	p, b := rules.NewPosition(size), plainBoard{width: width, height: height}
	for _, n := range random.Perm(width * height)[:stones] {
		b.cells[n/width][n%width] = int8(p.Turn() + 1)
		p = p.After(rules.CellAt(n%width, n/width))
	}
	return p, b
}

func TestCrowdedBoardsAgreeWithArrays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 121 * 60 {
		width, height := 1+i%11, 1+i/11%11
		p, b := randomBoard(random, width, height, width*height-random.IntN(width*height/2+1))
		for player := range rules.Player(2) {
			if p.Joined(player) != b.joined(player) {
				t.Fatalf("Joined(%v) is wrong on\n%v", player, p)
			}
			for cell := range p.Empty().All() {
				if !p.Joined(player) && p.WinningCells(player).Has(cell) != p.With(player, cell).Joined(player) {
					t.Fatalf("WinningCells(%v) is wrong at %v on\n%v", player, cell, p)
				}
			}
		}
	}
}

// BenchmarkWinDetection's target is a speed-up of 5. The boards are too many for
// the branch predictor to learn, and from half full to full.
func BenchmarkWinDetection(b *testing.B) {
	random := rand.New(rand.NewPCG(2, 2))
	positions, boards := make([]rules.Position, 1<<13), make([]plainBoard, 1<<13)
	for i := range positions {
		positions[i], boards[i] = randomBoard(random, 11, 11, 60+random.IntN(62))
	}
	var fast, plain time.Duration
	balance := 0
	for b.Loop() {
		start := time.Now()
		for i := range positions {
			if positions[i].Joined(rules.Player(i & 1)) {
				balance++
			}
		}
		middle := time.Now()
		for i := range boards {
			if boards[i].joined(rules.Player(i & 1)) {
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
