package side11

import (
	"math/rand/v2"
	"strings"
	"testing"

	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

// duel is the fight for one connection, inside its carrier.
type duel struct {
	from, to set
	edges    [2]set // that a path may run along
	known    map[[2]set]bool
}

func (d duel) joined(stones set) bool {
	reached := d.from.HexFlood(stones)
	for range d.edges {
		for _, edge := range d.edges {
			if reached.Meets(edge) {
				reached = reached.Or(edge.HexFlood(stones))
			}
		}
	}
	return reached.Meets(d.to)
}

func (d duel) connects(stones, open set, makerToMove bool) bool {
	if joined := d.joined(stones); joined || !d.joined(stones.Or(open)) {
		return joined
	}
	result, known := d.known[[2]set{stones, open}]
	if known {
		return result
	}
	for cell := range open.Cells() {
		next := stones
		if makerToMove {
			next = stones.With(cell)
		}
		if result = d.connects(next, open.Without(cell), !makerToMove); result == makerToMove {
			break
		}
	}
	d.known[[2]set{stones, open}] = result
	return result
}

func TestEveryConnectionAgreesWithBruteForce(t *testing.T) {
	random, b, tested := rand.New(rand.NewPCG(1, 1)), new(Builder), 0
	for i := range 600 {
		p := truth.LatePosition(random, 11+i%2*30)
		position, player := Unfilled(p), rules.Player(i/2%2)
		b.Build(&position, player)

		stones, edges := position.Stones[player], [2]set{}
		edges[0], edges[1] = Edges(position.Size, player)
		ends := map[int]set{firstAnchor: edges[0], firstAnchor + 1: edges[1]}
		for rest := stones.AndNot(edges[0].Or(edges[1]).HexFlood(stones)); !rest.Empty(); {
			group := only(rest.First()).HexFlood(rest)
			ends[firstAnchor+len(ends)], rest = group, rest.AndNot(group)
		}
		check := func(anchor, point int, carrier set, full bool) {
			d, own := duel{from: ends[firstAnchor+anchor], to: ends[point], known: map[[2]set]bool{}}, stones
			if point < firstAnchor {
				d.to, own = only(point), stones.With(point)
			}
			if carrier.Count() > 9 || carrier.Count() > 6 && i%2 == 1 && random.IntN(8) > 0 {
				return
			}
			if tested++; !carrier.Within(position.Empty.AndNot(own)) || !d.connects(own, carrier, !full) {
				t.Fatalf("%v's anchor %d and point %d are not connected by %x (full: %v) on\n%v", player, anchor, point, carrier, full, p)
			}
		}
		for anchor := range b.anchors {
			for point := range firstAnchor + b.anchors {
				pair := b.pair(anchor, point)
				for _, carrier := range pair.full[:pair.fulls] {
					check(anchor, point, carrier, true)
				}
				for _, carrier := range pair.semi[:pair.semis] {
					check(anchor, point, carrier, false)
				}
			}
		}
		if b.Threat.Semi {
			check(0, firstAnchor+1, b.Threat.Carrier, b.Threat.Full)
		}
	}
	if tested < 10_000 {
		t.Errorf("only %d connections were tested", tested)
	}
}

func TestKeysAndMustPlayAgreeWithBruteForce(t *testing.T) {
	random, b, threats := rand.New(rand.NewPCG(2, 2)), new(Builder), 0
	for range 600 {
		p, brute := truth.LatePosition(random, 10), truth.Brute{}
		position := Unfilled(p)
		if b.Build(&position, p.Turn()); b.Threat.Semi && brute.MoverWins(p.After(Cell(b.Threat.Key))) {
			t.Fatalf("%v's key %v loses on\n%v", p.Turn(), Cell(b.Threat.Key), p)
		}
		b.Build(&position, p.Turn().Other())
		for cell := range position.Empty.AndNot(b.Threat.MustPlay).Cells() {
			if threats++; !brute.MoverWins(p.After(Cell(cell))) {
				t.Fatalf("%v wins for %v outside the must-play region on\n%v", Cell(cell), p.Turn(), p)
			}
		}
	}
	if threats < 1000 {
		t.Errorf("only %d moves were tested", threats)
	}
}

// The solver's tests prove the templates; this holds that they lie where they should.
func TestTemplatesReachFiveRowsFromEveryEdge(t *testing.T) {
	position, b := Unfilled(rules.NewPosition(rules.Square(11))), new(Builder)
	for player := range rules.Player(2) {
		b.Build(&position, player)
		for edge := range 2 {
			rows := top[5+2*edge].AndNot(top[4+2*edge])
			if player == rules.White {
				rows = left[5+2*edge].AndNot(left[4+2*edge])
			}
			if reached := b.fullCells[edge].And(rows).Count(); reached != 3 {
				t.Errorf("%v's edge %d reaches %d cells of its fifth row", player, edge, reached)
			}
		}
	}
}

// BenchmarkBuild is both colours' connections with fill-in, on 11x11.
func BenchmarkBuild(b *testing.B) {
	for name, moves := range map[string]string{
		"4-stones":  "c2 f6 d7 e7",
		"20-stones": "c2 f6 d7 e7 c9 d9 d8 e8 g7 f7 h4 h5 i4 i5 j4 d4 e5 e4 c5 b10",
	} {
		p, builder := rules.NewPosition(rules.Square(11)), new(Builder)
		for move := range strings.FieldsSeq(moves) {
			cell, _ := p.Size().ParseName(move)
			p = p.After(cell)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				position := New(p)
				builder.Build(&position, rules.Black)
				builder.Build(&position, rules.White)
			}
			if builder.done {
				b.Error("the build stopped early, at a proof")
			}
		})
	}
}
