package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"bitply/dc3"
	"bitply/dc3/tablebase"
)

func pathIn(dir string) string { return filepath.Join(dir, "dc3-5x4.tb") }

// holds checks the names in a folder, and that a tablebase among them is whole.
func holds(t *testing.T, dir string, want ...string) {
	t.Helper()
	var names []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if names = append(names, entry.Name()); entry.Name() != "dc3-5x4.tb" || entry.IsDir() {
			continue
		}
		tb, err := tablebase.Open(pathIn(dir), dc3.Small)
		if err != nil {
			t.Fatal(err)
		}
		if err := tb.Verify(); tb.Close() != nil || err != nil {
			t.Error(err)
		}
	}
	if !slices.Equal(names, want) {
		t.Errorf("the folder holds %q, want %q", names, want)
	}
}

func TestBuildReplacesOnlyADamagedTablebase(t *testing.T) {
	dir := t.TempDir()
	path := pathIn(dir)
	rebuild := func(old []byte) {
		if err := os.WriteFile(path, old, 0o644); err != nil {
			t.Fatal(err)
		}
		if err := build(t.Context(), pathIn(dir), dc3.Small, nil); err != nil {
			t.Fatal(err)
		}
	}
	rebuild([]byte("my notes"))
	holds(t, dir, "dc3-5x4.1.tb", "dc3-5x4.tb")
	image, _ := os.ReadFile(path)
	rebuild(image[:len(image)/2])
	holds(t, dir, "dc3-5x4.1.tb", "dc3-5x4.tb")
	image[8]++ // a later release's version
	rebuild(image)
	holds(t, dir, "dc3-5x4.1.tb", "dc3-5x4.2.tb", "dc3-5x4.tb")
}

func TestBuildsSideBySideLeaveOneWholeFile(t *testing.T) {
	dir := t.TempDir()
	var builds sync.WaitGroup
	for range 2 {
		builds.Go(func() {
			if err := build(t.Context(), pathIn(dir), dc3.Small, nil); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	holds(t, dir, "dc3-5x4.tb")
}

// A process that dies, as when it runs out of memory, leaves what is there at that moment.
func TestNoFileExistsWhileSolvingOrAfterAnInterrupt(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := build(ctx, pathIn(dir), dc3.Small, func(plies int) {
		if holds(t, dir); plies > 10 {
			cancel()
		}
	})
	if holds(t, dir); err == nil {
		t.Error("the interrupt was missed")
	}
}

func TestFailedWritePublishesNothing(t *testing.T) {
	dir := t.TempDir()
	if build(t.Context(), pathIn(dir), dc3.Small, func(int) { os.Mkdir(pathIn(dir), 0o755) }) == nil {
		t.Error("a folder was replaced")
	}
	holds(t, dir, "dc3-5x4.tb")
	if build(t.Context(), pathIn(dir), dc3.Small, func(int) { t.Error("solved with nowhere to write") }) == nil {
		t.Error("a folder was replaced")
	}
}
