package engine

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/rules"
	"bitply/search"
)

// Black starts every move afresh, as an agent does that has lost its state file.
func TestEveryMoveOf9x9IsProved(t *testing.T) {
	options, random, games := search.Options{Threads: 1, HashMB: 16}, rand.New(rand.NewPCG(9, 9)), 12
	if testing.Short() {
		games = 1
	}
	black, white := newEngine(t, Options{Search: options}), newEngine(t, Options{Search: options, Level: 5, Seed: 9})
	for game := range games {
		p := rules.NewPosition(rules.Square(9))
		for banned := (rules.Cells{}).With(p.Size().Centre()); ; banned = (rules.Cells{}) {
			black.Forget()
			a := black.Search(t.Context(), p, analysis.Limits{Banned: banned, Nodes: 16_000})
			if !a.Score.IsWin() || a.Playouts > 0 || banned.Has(a.Move) {
				t.Fatalf("%+v on\n%v", a, p)
			}
			if p = p.After(a.Move); p.Joined(rules.Black) {
				break
			}
			reply := white.Search(t.Context(), p, analysis.Limits{Nodes: 50}).Move
			if empty := slices.Collect(p.Empty().All()); random.IntN(4) < game%3 {
				reply = empty[random.IntN(len(empty))]
			}
			if p = p.After(reply); p.Joined(rules.White) {
				t.Fatalf("White has won\n%v", p)
			}
		}
	}
}

func TestSolvingConsultsTheProofOnlyIfAsked(t *testing.T) {
	e := newEngine(t, Options{Search: search.Options{Threads: 1, HashMB: 16}})
	for _, p := range []rules.Position{after(9, "f4"), after(9, "d6"), after(9, "f4", "e6"), after(9, "d6", "e4")} {
		if a := e.Prove(t.Context(), p, analysis.Job{UsesProof: true}); a.Source != "book" || a.Nodes > 0 || a.Score.IsWin() != (p.Turn() == rules.Black) || !a.Score.Proved() {
			t.Errorf("%+v on\n%v", a, p)
		}
	}
	if a := e.Prove(t.Context(), after(9, "f4", "a1", "d6", "i9"), analysis.Job{}); a.Source != "solver" || a.Nodes == 0 || !a.Score.IsWin() {
		t.Errorf("%+v", a)
	}
}

func TestShardsSolveTogether(t *testing.T) {
	options := Options{Search: search.Options{Threads: 1, HashMB: 16}}
	for _, p := range []rules.Position{after(7, "c3"), after(7, "b2")} {
		whole, joined := newEngine(t, options).Prove(t.Context(), p, analysis.Job{}), newEngine(t, options)
		var wins int
		for shard := range 3 {
			e := newEngine(t, options)
			a := e.Prove(t.Context(), p, analysis.Job{Shard: shard, Shards: 3})
			if err := joined.Resume(e.Checkpoint(), p.Size()); err != nil || a.Score.Proved() && a.Score.IsWin() != whole.Score.IsWin() {
				t.Errorf("shard %d gives %+v, %v, and the whole %+v", shard, a, err, whole)
			} else if a.Score.IsWin() {
				wins++
			}
		}
		a := joined.Prove(t.Context(), p, analysis.Job{})
		if a.Score != whole.Score || a.Nodes > whole.Nodes/2 || (wins > 0) != whole.Score.IsWin() {
			t.Errorf("%d shards win, and give %+v; the whole gives %+v", wins, a, whole)
		}
	}
}
