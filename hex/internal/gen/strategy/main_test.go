package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
)

func opening(side int, first string) rules.Position {
	cell, _ := rules.Square(side).ParseName(first)
	return rules.NewPosition(rules.Square(side)).After(cell)
}

// Tiny leaves make a deep proof of a small board.
func smallJob(folder string, shard, shards int) *job {
	return &job{folder: folder, start: opening(6, "b2"), shard: shard, shards: shards, threads: 1, megabytes: 8, leafNodes: 3}
}

func packed(t *testing.T, j *job) (path string, err error) {
	path = filepath.Join(t.TempDir(), "packed")
	if err := pack(j.folder, path, j.start); err != nil {
		t.Fatal(err)
	}
	return path, verify(path, j.start, 0, 2)
}

func TestShardsAndAKilledJobAddUpToAProof(t *testing.T) {
	first := smallJob(t.TempDir(), 0, 2)
	if err := first.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(first.path(".strategy"))
	if err := os.Truncate(first.path(".strategy"), info.Size()/2|1); err != nil {
		t.Fatal(err)
	}
	if _, err := packed(t, first); err == nil {
		t.Error("a part of the proof verifies")
	}
	for shard := range 2 {
		if err := smallJob(first.folder, shard, 2).run(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := packed(t, first); err != nil {
		t.Error(err)
	}
}

func TestFalseProofsAreRefused(t *testing.T) {
	j := smallJob(t.TempDir(), 0, 1)
	if err := j.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	path, _ := packed(t, j)
	claims, _ := read(path, j.start.Size())
	losing := opening(6, "a1")
	for wanted, changed := range map[string][]strategy.Claim{
		"nothing answers": slices.DeleteFunc(slices.Clone(claims), func(c strategy.Claim) bool { return c.Leaf }),
		"does not win":    append(slices.Clone(claims), strategy.Claim{Zone: strategy.ZoneOf(losing.After(losing.Size().Named(3, 2))), Leaf: true}),
		"White has won":   append(slices.Clone(claims), strategy.Claim{}),
	} {
		if err := write(path, j.start.Size(), changed); err != nil {
			t.Fatal(err)
		}
		if err := verify(path, j.start, 0, 1); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%v, want %q", err, wanted)
		}
	}
	j.folder, j.start = t.TempDir(), losing
	if err := j.run(t.Context()); err == nil || !strings.Contains(err.Error(), "loses") {
		t.Errorf("a losing first stone gives %v", err)
	}
}

func TestSampleOfTheBuiltInProofVerifies(t *testing.T) {
	sample := 400
	if testing.Short() {
		sample = 10
	}
	s := strategy.BuiltIn()
	p := proof{s.Size, slices.Collect(s.Claims())}
	if _, err := p.verify(t.Context(), drawn(p.claims, sample), limitNodes, 2, func(int) {}); err != nil {
		t.Error(err)
	}
	if open := p.openReplies(strategy.ZoneOf(opening(9, firstStone))); len(open) > 0 {
		t.Errorf("the replies %v are open", open)
	}
}
