package gen

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
func smallJob(folder string, shard, shards int) *Strategy {
	return &Strategy{Folder: folder, Start: opening(6, "b2"), Shard: shard, Shards: shards, Threads: 1, Megabytes: 8, LeafNodes: 3, Write: writeFile}
}

func packed(t *testing.T, j *Strategy) (path string, err error) {
	path = filepath.Join(t.TempDir(), "packed")
	if err := j.Pack(path); err != nil {
		t.Fatal(err)
	}
	_, err = j.Verify(t.Context(), path, 0)
	return path, err
}

func TestShardsAndAKilledJobAddUpToAProof(t *testing.T) {
	first := smallJob(t.TempDir(), 0, 2)
	if err := first.Grow(t.Context()); err != nil {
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
		if err := smallJob(first.Folder, shard, 2).Grow(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := packed(t, first); err != nil {
		t.Error(err)
	}
}

func TestFalseProofsAreRefused(t *testing.T) {
	j := smallJob(t.TempDir(), 0, 1)
	if err := j.Grow(t.Context()); err != nil {
		t.Fatal(err)
	}
	path, _ := packed(t, j)
	claims, _ := read(path, j.Start.Size())
	losing := opening(6, "a1")
	for wanted, changed := range map[string][]strategy.Claim{
		"nothing answers": slices.DeleteFunc(slices.Clone(claims), func(c strategy.Claim) bool { return c.Leaf }),
		"does not win":    append(slices.Clone(claims), strategy.Claim{Zone: strategy.ZoneOf(losing.After(losing.Size().Named(3, 2))), Leaf: true}),
		"White has won":   append(slices.Clone(claims), strategy.Claim{}),
	} {
		if err := j.write(path, changed); err != nil {
			t.Fatal(err)
		}
		if _, err := j.Verify(t.Context(), path, 0); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%v, want %q", err, wanted)
		}
	}
	j.Folder, j.Start = t.TempDir(), losing
	if err := j.Grow(t.Context()); err == nil || !strings.Contains(err.Error(), "loses") {
		t.Errorf("a losing first stone gives %v", err)
	}
}

func TestSampleOfTheBuiltInProofVerifies(t *testing.T) {
	sample := 400
	if testing.Short() {
		sample = 10
	}
	data := strategy.Header(strategy.BuiltIn().Size)
	for c := range strategy.BuiltIn().Claims() {
		data = c.Append(data)
	}
	path, j := filepath.Join(t.TempDir(), "9x9.strategy"), Strategy{Start: opening(9, FirstStone), Threads: 2}
	if err := writeFile(path, data); err != nil {
		t.Fatal(err)
	}
	if summary, err := j.Verify(t.Context(), path, sample); err != nil || !strings.HasPrefix(summary, fmt.Sprint(sample, " of ")) {
		t.Errorf("%s: %v", summary, err)
	}
}

func TestMendingReplacesHardLeaves(t *testing.T) {
	j := smallJob(t.TempDir(), 0, 1)
	j.LeafNodes = LeafNodes
	if err := j.Grow(t.Context()); err != nil {
		t.Fatal(err)
	}
	path, _ := packed(t, j)
	easy := regexp.MustCompile(`at most [0-5]\.`)
	if summary, err := j.Verify(t.Context(), path, 0); err != nil || easy.MatchString(summary) {
		t.Fatalf("there is nothing to mend: %s %v", summary, err)
	}
	if j.LeafNodes = 3; j.Mend(t.Context(), path, 5) != nil {
		t.Fatal("it cannot be mended")
	}
	if summary, err := j.Verify(t.Context(), path, 0); err != nil || !easy.MatchString(summary) {
		t.Errorf("%s %v", summary, err)
	}
}
