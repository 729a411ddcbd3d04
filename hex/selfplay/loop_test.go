package selfplay

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

func writeFile(path string, data []byte) error {
	part := filepath.Join(filepath.Dir(path), fmt.Sprint(".part", rand.Uint64()))
	return errors.Join(os.WriteFile(part, data, 0o644), os.Rename(part, path))
}

func quickPlayers() Players {
	return Players{Effort: Effort{Visits: 4, Expansions: 60}, Sizes: []rules.Size{rules.Square(5)}, Threads: 2, Python: *python, Write: writeFile}
}

func runLoop(t *testing.T, folder string, l Loop) *curve {
	needPython(t)
	if l.Window, l.Rate, l.Reuse = 3_000_000, 0.0007, 4; l.Sizes == nil {
		l.Players = quickPlayers()
	}
	if err := l.Run(t.Context(), folder); err != nil {
		t.Fatal(err)
	}
	return must(readCurve(folder))
}

func checksum(folder string) uint32 {
	return must(neural.Load(filepath.Join(folder, networkName))).Checksum
}

func TestLoopTrainsAndResumes(t *testing.T) {
	folder, checksums := t.TempDir(), map[uint32]bool{}
	var c *curve
	// The last run has nothing left to do, unless it has forgotten the others.
	for _, steps := range []int{8, 16, 16} {
		c = runLoop(t, folder, Loop{Blocks: 2, Steps: steps})
		checksums[checksum(folder)] = true
	}
	if len(checksums) != 2 || c.Steps != 16 || c.Positions < 1000 || len(c.Points) != 1 || !(c.Points[0].HeldOut["13x13"].Value > 0) {
		t.Errorf("%d different networks, after %+v", len(checksums), c)
	}
	if page := string(must(os.ReadFile(filepath.Join(folder, "curve.html")))); strings.Count(page, `src="data:image/svg`) != 3 {
		t.Errorf("the page lacks its charts: %.600s", page)
	}

	// Another machine has no games, and no network to play them with.
	os.RemoveAll(samplesFolder(folder))
	os.Remove(filepath.Join(folder, networkName))
	for _, name := range []string{bestWeightsName, bestNetworkName} {
		os.WriteFile(filepath.Join(folder, name), []byte(name), 0o644)
	}
	elsewhere := t.TempDir()
	if next := runLoop(t, elsewhere, Loop{Start: folder, Steps: 24}); next.Steps != 24 || next.Hours <= c.Hours || next.Positions <= c.Positions {
		t.Errorf("%v, after %v", next.progress, c.progress)
	} else if got := must(neural.Load(filepath.Join(elsewhere, networkName))).MultiplyAdds(); got != 7*32*(16+4*32) {
		t.Errorf("the network has %d weights", got)
	} else if best, err := os.ReadFile(filepath.Join(elsewhere, bestNetworkName)); string(best) != bestNetworkName {
		t.Errorf("the best network so far was left behind: %v", err)
	}
}

func TestOnlyANewFolderIsBlended(t *testing.T) {
	first, second, blended := t.TempDir(), t.TempDir(), t.TempDir()
	weights := func(folder string) string { return filepath.Join(folder, weightsName) }
	runLoop(t, first, Loop{Blocks: 2, Duration: 1})
	runLoop(t, second, Loop{Blocks: 2, Duration: 1})
	for range 2 {
		runLoop(t, blended, Loop{Start: first, Blend: weights(second), Duration: 1})
	}
	w := playedWindow(6, 1)
	got := numbers(runPython(t, w.draw(w.shape(), 1), fmt.Sprintf(`
a, b, c = (torch.nn.utils.parameters_to_vector(network.load(pathlib.Path(p)).parameters()) for p in (%q, %q, %q))
print(((c - (a + b) / 2).norm() / (a - b).norm()).item())`, weights(first), weights(second), weights(blended))))
	if !(got[0] < 0.01) {
		t.Errorf("the blend is %.3f of their distance from the midpoint", got[0])
	}

	for cause, l := range map[string]*Loop{"needs -start": {Blend: weights(second)}, "absent.pt": {Start: first, Blend: "absent.pt"}} {
		l.Players, l.Duration = quickPlayers(), 1
		if err := l.Run(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, and want a word of %q", err, cause)
		}
	}
}

func TestStepsLowerTheLosses(t *testing.T) {
	tr, w := newTrainer(t, "--blocks", "2"), playedWindow(6, 40)
	rate := func() float64 { return 0.01 }
	first, last := must(tr.learn(w, 2, rate)), losses{}
	for range 4 {
		last = must(tr.learn(w, 20, rate))
	}
	if !(last.Policy < 0.7*first.Policy && last.Value < 0.95*first.Value) {
		t.Errorf("from %+v to %+v", first, last)
	}
}

func TestWideNetworkPlaysInBatchesAndTeachesANarrowOne(t *testing.T) {
	wide, narrow := t.TempDir(), t.TempDir()
	batched := quickPlayers()
	batched.Batch, batched.Sizes = 32, append(batched.Sizes, must(rules.NewSize(6, 5)))
	runLoop(t, wide, Loop{Players: batched, Blocks: 2, Channels: 40, Steps: 1})
	if err := new(quickPlayers()).Shard(t.Context(), wide); err == nil || !strings.Contains(err.Error(), "-batch") {
		t.Errorf("without -batch, a wide network gave %v", err)
	}
	if c := runLoop(t, narrow, Loop{Games: wide, Blocks: 2, Steps: 1}); c.Steps == 0 || checksum(narrow) == 0 {
		t.Errorf("%v", c.progress)
	}
}

func TestShardWritesFilesThatAWindowReads(t *testing.T) {
	folder := t.TempDir()
	if err := new(quickPlayers()).Shard(t.Context(), folder); err == nil {
		t.Error("a folder without a loop was accepted")
	}
	os.Mkdir(samplesFolder(folder), 0o755)
	os.WriteFile(filepath.Join(folder, networkName), must(os.ReadFile("testdata/releases/0.2.0/network.bin")), 0o644)
	os.WriteFile(filepath.Join(samplesFolder(folder), "notes.txt"), nil, 0o644)
	p, w := Players{Threads: 1, Effort: hasty, Write: writeFile}, newWindow(samplesFolder(folder), 100)
	if err := p.prepare(); err != nil {
		t.Fatal(err)
	}
	for _, side := range []int{5, 6} {
		if err := p.playFile(context.Background(), folder, rules.Square(side)); err != nil {
			t.Fatal(err)
		}
	}
	// The newer file fills the window.
	if err := w.refresh(); err != nil || w.total < 200 || w.held != 100 || fmt.Sprint(w.shapes()) != "[{6 6}]" {
		t.Errorf("%d of %d positions, of the shapes %v: %v", w.held, w.total, w.shapes(), err)
	}
	os.WriteFile(filepath.Join(samplesFolder(folder), "9-a-9.games"), nil, 0o644)
	if err := w.refresh(); err == nil || !strings.Contains(err.Error(), "9-a-9.games") {
		t.Errorf("an empty file gave %v", err)
	}
}

func TestSiblingsTakeNoRoomFromTheWindowsGames(t *testing.T) {
	w := newWindow("", 2)
	for age := range 5 {
		w.add([]example{{turn: age}, {turn: age, sibling: new(triedMove)}})
	}
	var played []int
	for _, p := range w.byShape[w.shape()] {
		if p.sibling == nil {
			played = append(played, p.turn)
		} else if p.turn < 2 {
			t.Errorf("game %d has left a sibling behind", p.turn)
		}
	}
	if !slices.Equal(played, []int{3, 4}) {
		t.Errorf("it holds the games %v", played)
	}
}

func TestWindowDrawsByWeight(t *testing.T) {
	g := game{Size: rules.Square(7), Moves: []rules.Cell{rules.CellAt(3, 3)}, Turns: []turn{
		{Weight: 2, Value: 1, Exact: true}, {Weight: 0.5, Value: -1, Exact: true},
	}}
	w, won := newWindow("", 9), 0.0
	w.add(g.All(0))
	b := w.draw(w.shape(), 2000)
	for stored := range slices.Chunk(b.samples, b.SampleBytes()) {
		won += max(float64(sample{gridShape: b.gridShape, Bytes: stored}.Value()), 0) / 2000
	}
	if math.Abs(won-0.8) > 0.06 {
		t.Errorf("the heavier position had a share of %.2f", won)
	}
}

func TestWindowDrawsEachPositionOnceEachWayRound(t *testing.T) {
	const positions = 1000
	w := newWindow("", positions)
	for range positions {
		w.add([]example{{Weight: 1}})
	}
	for half := range 2 {
		drawn := map[*example]bool{}
		for range positions {
			drawn[w.due(w.shape(), half)] = true
		}
		// Independent draws would reach 632.
		if len(drawn) < 800 {
			t.Errorf("half %d drew %d different positions", half, len(drawn))
		}
	}
}

func TestOnlyAClearWinIsPromoted(t *testing.T) {
	l := Loop{Players: quickPlayers(), folder: t.TempDir(), curve: &curve{Version: curveVersion}}
	for i, result := range []Gate{{200, 0.65, 0.58, 0.71}, {200, 0.55, 0.48, 0.62}} {
		for _, name := range []string{weightsName, networkName} {
			os.WriteFile(filepath.Join(l.folder, name), fmt.Append(nil, name, i), 0o644)
		}
		if err := l.promote(result); err != nil {
			t.Fatal(err)
		}
	}
	read := func(name string) string { return string(must(os.ReadFile(filepath.Join(l.folder, name)))) }
	gates := must(readCurve(l.folder)).Gates
	if read(bestWeightsName) != "weights.pt0" || read(bestNetworkName) != "network.bin0" || len(gates) != 2 || !gates[0].Promoted || gates[1].Promoted {
		t.Errorf("%v left %s as the best", gates, read(bestNetworkName))
	}
}

func TestHeldOutLossesRankTheBuiltInNetworks(t *testing.T) {
	if testing.Short() {
		t.Skip("evaluates thousands of positions")
	}
	small, large := heldOutLosses(neural.Small()), heldOutLosses(neural.Large())
	for _, board := range []string{"11x11", "13x13"} {
		if s, l := small[board], large[board]; !(0 < l.Policy && l.Policy < s.Policy && l.Value < s.Value && l.Result < s.Result && s.Result < math.Ln2) {
			t.Errorf("on %s the small network has %+v, and the large one %+v", board, s, l)
		}
	}
}

func TestLabelResumesAndLeavesOtherFilesAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "held.games")
	var games [3][]*game
	p := Players{Effort: Effort{Visits: 1}, Threads: 2, Write: writeFile}
	for count := 1; count <= 2; count++ {
		if err := p.Label(t.Context(), path, "", count); err != nil {
			t.Fatal(err)
		}
		games[count] = must(decodeGames(must(os.ReadFile(path))))
	}
	if len(games[2]) != 2 || !slices.Equal(games[2][0].Moves, games[1][0].Moves) || games[2][1].Size != rules.Square(13) {
		t.Errorf("%v, then %v", games[1], games[2])
	}
	os.WriteFile(path, []byte("notes"), 0o644)
	if err := p.Label(t.Context(), path, "", 9); err == nil || string(must(os.ReadFile(path))) != "notes" {
		t.Errorf("another file gave %v", err)
	}
}

func TestHoursCountOnlyTheCoresThatTheRunGets(t *testing.T) {
	if _, known := cpuTime(); !known {
		t.Skip("this system does not tell a process's CPU time")
	}
	l := Loop{Players: Players{Threads: 1000}, trainer: new(trainer)}
	began, hours := time.Now(), l.stopwatch()
	time.Sleep(20 * time.Millisecond)
	idle := hours()
	l.trainer.cpuSeconds = 1e9
	if busy := hours(); idle > busy/2 || busy > time.Since(began).Hours() {
		t.Errorf("%g hours when idle and %g when busy, in %g", idle, busy, time.Since(began).Hours())
	}
}
