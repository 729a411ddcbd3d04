package side11

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

// arrayView is one player's anchors on an array, numbered as a Builder numbers them.
type arrayView struct {
	*truth.Array
	colour  truth.Mark
	anchors [][]truth.Point // an edge's are its cells, whatever they hold
}

func viewOf(a *truth.Array, player rules.Player) arrayView {
	colour := truth.MarkOf(player)
	v := arrayView{a, colour, [][]truth.Point{a.Edge(colour, 0), a.Edge(colour, 1)}}
	taken := a.Reach(slices.Concat(v.anchors...), colour, colour)
	for p := range a.Points() {
		if a.Get(p) == colour && !taken[p.X][p.Y] {
			v.anchors = append(v.anchors, []truth.Point{p})
			taken = a.Reach(slices.Concat(v.anchors...), colour, colour)
		}
	}
	return v
}

func pointsOf(cells set) (points []truth.Point) {
	for cell := range cells.Cells() {
		x, y := XY(cell)
		points = append(points, truth.Point{X: x, Y: y})
	}
	return points
}

// connects plays out the fight for a carrier.
func (v arrayView) connects(from, to, carrier []truth.Point, makerToMove bool) bool {
	if linked := v.Links(v.colour, from, to); linked || len(carrier) == 0 {
		return linked
	}
	for i, p := range carrier {
		if makerToMove {
			v.At[p.X][p.Y] = v.colour
		}
		result := v.connects(from, to, slices.Delete(slices.Clone(carrier), i, i+1), !makerToMove)
		if v.At[p.X][p.Y] = truth.Empty; result == makerToMove {
			return result
		}
	}
	return !makerToMove
}

// holds reports whether a connection is true.
func (v arrayView) holds(anchor, point int, carrier set, full bool) bool {
	if point >= firstAnchor {
		return v.connects(v.anchors[anchor], v.anchors[point-firstAnchor], pointsOf(carrier), !full)
	}
	end := pointsOf(only(point))
	v.At[end[0].X][end[0].Y] = v.colour
	defer func() { v.At[end[0].X][end[0].Y] = truth.Empty }()
	return v.connects(v.anchors[anchor], end, pointsOf(carrier), !full)
}

// liberties returns the empty points that touch an anchor.
func (v arrayView) liberties(anchor int) (points []truth.Point) {
	group := v.Reach(v.anchors[anchor], v.colour, v.colour)
	for p := range v.Points() {
		around := p.Around()
		if v.Get(p) == truth.Empty && (slices.Contains(v.anchors[anchor], p) ||
			slices.ContainsFunc(around[:], func(q truth.Point) bool { return v.Inside(q) && group[q.X][q.Y] })) {
			points = append(points, p)
		}
	}
	return points
}

// bridged returns the points that are next to an anchor, or share two liberties with it.
func (v arrayView) bridged(anchor int, liberties [][]truth.Point) (points []int) {
	shared := func(others []truth.Point) int {
		return len(slices.DeleteFunc(slices.Clone(others), func(p truth.Point) bool { return !slices.Contains(liberties[anchor], p) }))
	}
	for p := range v.Points() {
		if around := p.Around(); v.Get(p) == truth.Empty && (slices.Contains(liberties[anchor], p) || shared(around[:]) >= 2) {
			points = append(points, At(p.X, p.Y))
		}
	}
	for other := range anchor {
		if shared(liberties[other]) >= 2 {
			points = append(points, firstAnchor+other)
		}
	}
	return points
}

// Small connections are played out, and the simplest must all be found.
func TestConnectionsAgreeWithArraysOnEverySize(t *testing.T) {
	random, b := rand.New(rand.NewPCG(1, 1)), new(Builder)
	var played, found int
	for _, a := range append(slices.Collect(truth.EverySize(random, maxSide, 2)), truth.Crowded(maxSide)) {
		player, position := rules.Player(random.IntN(2)), Unfilled(a.Position())
		if *a == *truth.Crowded(maxSide) {
			player = rules.Black
		} else if a.Joined(truth.Black) || a.Joined(truth.White) {
			continue
		}
		b.Build(&position, player)
		v := viewOf(a, player)
		if b.anchors != len(v.anchors) {
			t.Fatalf("%v has %d anchors, not %d, on\n%v", player, len(v.anchors), b.anchors, a.Position())
		}
		if len(b.queue) > maxQueued {
			t.Fatalf("%d connections were queued on\n%v", len(b.queue), a.Position())
		}
		var liberties [][]truth.Point
		for anchor := range v.anchors {
			liberties = append(liberties, v.liberties(anchor))
			for _, point := range v.bridged(anchor, liberties) {
				if found++; !b.done && b.pair(anchor, point).fulls == 0 {
					t.Fatalf("%v's anchor %d and point %d are not connected on\n%v", player, anchor, point, a.Position())
				}
			}
		}
		type connection struct {
			anchor, point int
			carrier       set
			full          bool
		}
		var small []connection
		for i := range b.anchors * (firstAnchor + b.anchors) {
			anchor, point := i%b.anchors, i/b.anchors
			p := b.pair(anchor, point)
			for k, carrier := range slices.Concat(p.full[:p.fulls], p.semi[:p.semis]) {
				if !carrier.Within(position.Empty) {
					t.Fatalf("a carrier has a stone on\n%v", a.Position())
				} else if n := carrier.Count(); n > 0 && n <= 5 {
					small = append(small, connection{anchor, point, carrier, k < int(p.fulls)})
				}
			}
		}
		for range min(len(small), 12) {
			c := small[random.IntN(len(small))]
			if played++; !v.holds(c.anchor, c.point, c.carrier, c.full) {
				t.Fatalf("%v's %+v does not hold on\n%v", player, c, a.Position())
			}
		}
	}
	if min(played, found) < 1000 {
		t.Errorf("only %d connections were played out, and %d looked for", played, found)
	}
}
