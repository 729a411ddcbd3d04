package side11

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/rules"
)

func scattered(random *rand.Rand, stones int) rules.Position {
	const side = 6
	p := rules.NewPosition(rules.Square(side))
	for _, i := range random.Perm(side * side)[:stones] {
		p = p.After(rules.CellAt(i%side, i/side))
	}
	return p
}

// Zones are learnt in some positions, and fitted to others that have nothing to do with them.
func TestFittedZonesAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	s := NewSolver(Options{Threads: 1, Memory: make([]byte, 1<<20)})
	for range 2000 {
		b := New(scattered(random, 10+random.IntN(14)))
		s.Solve(t.Context(), &b, 0, nil)
	}
	b, tested := new(Builder), map[[3]bool]int{}
	for i := range 1500 {
		p, player := scattered(random, 6+i/2%12), rules.Player(i%2)
		position := Unfilled(p)
		b.Build(&position, player)
		var edges [2]set
		edges[0], edges[1] = Edges(p.Size(), player)
		for _, z := range s.Threads[0].zones.recent[player].zones {
			if z.cells.Meets(position.Stones[player.Other()]) {
				continue
			}
			m, fits := b.fit(&z)
			if !fits || m.carrier.Count() > 9 {
				continue
			}
			stones, ends := position.Stones[player], [2]set{}
			for k, point := range m.ends {
				switch anchor := point - firstAnchor; {
				case anchor < 0:
					ends[k], stones = only(point), stones.With(point)
				case anchor < edgeAnchors:
					ends[k] = edges[anchor]
				default:
					ends[k] = b.touched[anchor].And(position.Stones[player])
				}
			}
			if !m.carrier.Within(position.Empty.AndNot(stones)) || !(duel{ends[0], ends[1], edges, map[[2]set]bool{}}).connects(stones, m.carrier, m.keyed) {
				t.Fatalf("%v's points %v are not connected by %x (keyed: %v) on\n%v", player, m.ends, m.carrier, m.keyed, p)
			}
			tested[[3]bool{m.keyed, m.ends[1] < firstAnchor, m.carrier.AndNot(z.cells).Count() > 1}]++
		}
	}
	if len(tested) < 8 || slices.Min(slices.Collect(maps.Values(tested))) < 10 {
		t.Errorf("too few fits, by whether they have a key, end at a cell, and have links: %v", tested)
	}
}

func TestProofsAreCutAtGroups(t *testing.T) {
	cells := func(xy ...int) (s set) {
		for pair := range slices.Chunk(xy, 2) {
			s = s.With(At(pair[0], pair[1]))
		}
		return s
	}
	// Two stones bridge from edge to edge.
	parts := []set{cells(0, 0, 1, 0), cells(1, 2, 2, 2), cells(2, 4, 3, 4)}
	p := Proof{Stones: cells(1, 1, 2, 3), Cells: parts[0].Or(parts[1]).Or(parts[2]), Winner: uint8(rules.Black), Size: rules.Square(5)}
	var got []set
	for _, z := range zonesOf(&p, nil) {
		got = append(got, z.cells)
	}
	if !slices.Equal(got, parts) {
		t.Errorf("got the parts %x, want %x", got, parts)
	}
	// A way round both stones leaves the proof whole.
	p.Cells = p.Cells.Or(cells(2, 0, 3, 0, 4, 1, 4, 2, 4, 3, 4, 4))
	if zones := zonesOf(&p, nil); len(zones) != 1 || zones[0].cells != p.Cells {
		t.Errorf("got %+v, want one zone", zones)
	}
}

func TestAUsedZoneOutlastsTheOthers(t *testing.T) {
	memory := make([]byte, 8<<20)
	zs := newZones(&memory, len(memory))
	for i := range fewestZones {
		zs.add(&zone{edges: [2]int{i}})
	}
	r := &zs.recent[0]
	r.used[0] = true
	if zs.add(&zone{edges: [2]int{5}}) || !zs.add(&zone{edges: [2]int{-2}}) {
		t.Error("a known zone counts as new, or a new one as known")
	}
	if first, second := r.zones[0].edges[0], r.zones[1].edges[0]; len(r.zones) != fewestZones || first != 0 || second != -2 {
		t.Errorf("%d zones start with %d and %d", len(r.zones), first, second)
	}
}

func TestZonesLieInTheSolversMemory(t *testing.T) {
	for _, share := range []int{1 << 10, 1 << 20, 16 << 20} {
		memory := make([]byte, share)
		whole := memory
		zs, z := newZones(&memory, share), new(zone)
		allocations := testing.AllocsPerRun(1, func() {
			for range fewestZones {
				z.edges[0]++
				zs.add(z)
			}
		})
		if allocations > 0 || len(memory) < share*3/4 || len(memory)%8 != 0 {
			t.Errorf("zones allocate %v times, and leave %d of %d bytes", allocations, len(memory), share)
		}
		written := func(memory []byte) bool { return slices.Max(memory) > 0 }
		if len(zs.recent[0].zones) > 0 != written(whole) || written(memory) {
			t.Errorf("zones are not in the part of %d bytes that they took", share)
		}
	}
}
