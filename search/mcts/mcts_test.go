package mcts

import (
	"bytes"
	"context"
	"log"
	"math"
	"math/bits"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bitply/search"
)

var refined = Parameters{Exploration: 1, ExplorationGrowth: 0.4, VarianceScaling: 0.4, FPUReduction: 0.2, ValueWeighting: 0.3, BiasCorrection: 0.3, LCB: 3}

// picking is a game full of transpositions. The players take turns to pick one of some
// items, and a hash of who holds which decides the winner. Its values and priors are
// noise, unless value says otherwise.
type picking struct {
	seed, items, picks int
	held               [33][2]uint32 // by ply: the mover's, then the opponent's
	value              func(held [2]uint32) float32
	evaluations        int
}

func (p *picking) hash(held [2]uint32, salt int) uint64 {
	x := (uint64(held[0])<<32 | uint64(held[1])) + uint64(p.seed<<8+salt+1)*0x9e3779b97f4a7c15
	for range 2 {
		x = (x ^ x>>31) * 0xbf58476d1ce4e5b9
	}
	return x ^ x>>29
}

func pick(held [2]uint32, move Move) [2]uint32 { return [2]uint32{held[1], held[0] | 1<<move} }

func (p *picking) over(held [2]uint32) bool { return bits.OnesCount32(held[0]|held[1]) == p.picks }

func (p *picking) wins(held [2]uint32) bool {
	if p.over(held) {
		return p.hash(held, 1)%8 > 1 // most leaves favour the mover, which keeps games close
	}
	for move := range Move(p.items) {
		if (held[0]|held[1])>>move&1 == 0 && !p.wins(pick(held, move)) {
			return true
		}
	}
	return false
}

func (p *picking) Key() uint64 { return p.hash(p.held[0], 0) }

func (p *picking) Play(ply int, move Move) uint64 {
	if (p.held[ply][0]|p.held[ply][1])>>move&1 != 0 {
		panic("an item was picked twice")
	}
	p.held[ply+1] = pick(p.held[ply], move)
	return p.hash(p.held[ply+1], 0)
}

func (p *picking) Evaluate(ply int) Evaluation {
	p.evaluations++
	switch held := p.held[ply]; {
	case p.over(held) && p.wins(held):
		return Evaluation{Proof: Won, Move: NoMove}
	case p.over(held):
		return Evaluation{Proof: Lost}
	case p.value != nil:
		return Evaluation{Value: p.value(held), Pattern: 1 + uint16(ply%2)}
	default:
		return Evaluation{Value: float32(p.hash(held, 2)%200)/100 - 1, Pattern: uint16(p.hash(held, 3) % 9)}
	}
}

func (p *picking) Moves(ply int, list []Choice) []Choice {
	free := ^(p.held[ply][0] | p.held[ply][1]) & (1<<p.items - 1)
	for move := range Move(p.items) {
		if free>>move&1 != 0 {
			list = append(list, Choice{move, 1 / float32(bits.OnesCount32(free))})
		}
	}
	return list
}

// knowing proves some positions when asked, and leaves out different losing moves at each call.
type knowing struct {
	picking
	calls int
}

func (k *knowing) Prove(_ context.Context, ply, before, visits int, _ float32) (Proof, Move) {
	if held := k.held[ply]; before < visits && k.hash(held, visits)%4 == 0 && !k.wins(held) {
		return Lost, NoMove
	}
	return Unproved, NoMove
}

func (k *knowing) Moves(ply int, list []Choice) []Choice {
	k.calls++
	return slices.DeleteFunc(k.picking.Moves(ply, list), func(c Choice) bool {
		return (k.calls+int(c.Move))%3 == 0 && k.wins(pick(k.held[ply], c.Move))
	})
}

func TestProofsAgreeWithBruteForce(t *testing.T) {
	proofs := map[Proof]int{}
	for seed := range 240 {
		p, threads, memory := picking{seed: seed, items: 7, picks: 4 + seed%3}, []int{1, 2, 8}[seed/3%3], []int{1 << 20, 8 << 10}[seed/9%2]
		var games []Game
		for range threads {
			if own := p; seed/18%2 == 0 {
				games = append(games, &own)
			} else {
				games = append(games, &knowing{picking: p})
			}
		}
		r := New(refined, make([]byte, memory), games...).Search(t.Context(), Limits{Playouts: 20_000})
		if proofs[r.Proof]++; r.Proof == Unproved && memory == 1<<20 || r.Proof != Unproved && r.Proof == Won != p.wins(p.held[0]) ||
			r.Proof == Won && p.wins(pick(p.held[0], r.PV[0])) {
			t.Fatalf("seed %d, %d threads, %d bytes: %+v", seed, threads, memory, r)
		}
	}
	if proofs[Won] < 30 || proofs[Lost] < 30 {
		t.Errorf("too few proofs: %v", proofs)
	}
}

// greedy values a position by the sum of the numbers of the items held.
func greedy(held [2]uint32) (value float32) {
	for item := range 32 {
		value += float32(item) * (float32(held[0]>>item&1) - float32(held[1]>>item&1))
	}
	return float32(math.Tanh(float64(value) / 8))
}

func TestValuesFindTheBestMoveWhileNodesAreRecycled(t *testing.T) {
	for _, memory := range []int{1 << 22, 16 << 10} {
		for _, parameters := range []Parameters{{Exploration: 1}, refined} {
			// The last item is worth more than any two others can make up.
			p := &picking{items: 20, picks: 20, value: func(held [2]uint32) float32 {
				return 0.6*(float32(held[0]>>19)-float32(held[1]>>19)) + greedy(held)/10
			}}
			r := New(parameters, make([]byte, memory), p).Search(t.Context(), Limits{Playouts: 5000})
			if r.PV[0] != 19 || r.Edges[0].Move != 19 || r.Value < 0.4 || r.Playouts != 5000 || r.Lead == 0 || r.Lead > 5000 {
				t.Errorf("%d bytes, %+v: %+v", memory, parameters, r)
			}
		}
	}
}

func TestTranspositionsShareANode(t *testing.T) {
	p := &picking{items: 6, picks: 6}
	New(refined, make([]byte, 1<<20), p).Search(t.Context(), Limits{})
	// The game has 267 positions, and 1,957 sequences of moves.
	if p.evaluations < 20 || p.evaluations > 267 {
		t.Errorf("%d evaluations", p.evaluations)
	}
}

func TestPlayoutsDoNotAllocate(t *testing.T) {
	s := New(refined, make([]byte, 64<<10), &picking{items: 20, picks: 20})
	playouts := func() {
		for range 2000 {
			s.Playout()
		}
	}
	if n := testing.AllocsPerRun(1, playouts); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestBiasCorrectionLearnsAPatternsError(t *testing.T) {
	// Every position looks good for its mover, so search finds each too high.
	p := &picking{items: 20, picks: 20, value: func([2]uint32) float32 { return 0.5 }}
	s := New(refined, make([]byte, 1<<20), p)
	s.Search(t.Context(), Limits{Playouts: 500})
	if got := s.corrected(&Evaluation{Value: 0.5, Pattern: 1}); got > 0.45 || got < 0 {
		t.Errorf("0.5 is corrected to %v", got)
	}
}

func TestRestoredGraphGivesTheSameResult(t *testing.T) {
	parameters := refined
	parameters.BiasCorrection = 0 // corrections belong to one search
	s, copied := New(parameters, make([]byte, 1<<20), &picking{items: 12, picks: 12}), New(parameters, make([]byte, 1<<20), &picking{items: 12, picks: 12})
	want, nodes := s.Search(t.Context(), Limits{Playouts: 1000}), map[uint32]int{}
	for _, least := range []uint32{1, 20} {
		s.Walk(least, func(_ int, n Node) bool {
			nodes[least]++
			copied.Restore(n)
			return true
		})
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	got := copied.Search(ended, Limits{})
	if !slices.Equal(got.PV[:4], want.PV[:4]) || got.Value != want.Value || got.Edges[0].Visits != want.Edges[0].Visits || nodes[1] < 500 || nodes[20] > 100 {
		t.Errorf("%+v\nin place of\n%+v\nfrom %v nodes", got, want, nodes)
	}
}

func TestOneThreadIsReproducibleAndAlwaysHasAMove(t *testing.T) {
	result := func(ctx context.Context) Result {
		return New(refined, make([]byte, 32<<10), &picking{items: 14, picks: 14}).Search(ctx, Limits{Playouts: 2000})
	}
	if a, b := result(t.Context()), result(t.Context()); !reflect.DeepEqual(a, b) {
		t.Errorf("%+v, then %+v", a, b)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if r := result(ended); len(r.PV) != 1 || r.Playouts != 0 {
		t.Errorf("%+v with no time", r)
	}
}

func TestMonitorStopsTheSearchAndHearsOfAForcedMove(t *testing.T) {
	p := &picking{items: 14, picks: 14}
	r := New(refined, make([]byte, 1<<20), onlyMove{p}).Search(t.Context(), Limits{Monitor: func(r Result) bool { return r.Lead != math.MaxUint64 }})
	if r.Playouts > 2*monitorInterval || r.PV[0] != 3 {
		t.Errorf("%+v", r)
	}
}

type onlyMove struct{ *picking }

func (o onlyMove) Moves(ply int, list []Choice) []Choice {
	if ply == 0 {
		return append(list, Choice{3, 1})
	}
	return o.picking.Moves(ply, list)
}

func brokenValue([2]uint32) float32 { panic("broken game") }

func TestPanicInAHelperReachesTheCallerAndItsStackTheLog(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	defer func() {
		if cause := recover(); cause != "broken game" || !strings.Contains(logged.String(), "brokenValue") {
			t.Errorf("recovered %v, and logged %q", cause, &logged)
		}
	}()
	memory, release, err := search.Reserve(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	New(refined, memory, &picking{items: 30, picks: 30}, &picking{items: 30, picks: 30, value: brokenValue}).Search(t.Context(), Limits{})
}

func BenchmarkPlayout(b *testing.B) {
	s := New(refined, make([]byte, 16<<20), &picking{items: 30, picks: 30})
	for b.Loop() {
		s.Playout()
	}
}
