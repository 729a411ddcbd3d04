package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bitply/bench/arena"
	"bitply/hex/engine"
	"bitply/hex/rules"
)

// The commands, and the players of a match, are this same program.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		main()
	}
	m.Run()
}

func runCommand(t *testing.T, args ...string) error {
	program, _ := os.Executable()
	if out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

func needPlayers(t *testing.T) {
	if program, _ := os.Executable(); exec.Command(program, "player", "").Run() != nil {
		t.Skip("the test program cannot start itself, as under an emulator")
	}
}

func TestGateSummaryScoresWholePairsForTheChallenger(t *testing.T) {
	got := gateSummary([]arena.Game{
		{Index: 0, Winner: 0, Opening: 1, Seconds: []float64{0.3, 0.1}}, {Index: 1, Winner: 1, Opening: 1, Seconds: []float64{0.1, 0.3}},
		{Index: 2, Winner: 0}, {Index: 3, Winner: 0}, {Index: 5, Winner: 0},
	})
	if got != "score 75.0% [19.8, 97.3] (95% interval); pairs won 1, split 1, lost 0; a move took 100ms against 300ms" {
		t.Error(got)
	}
}

func TestPlayersTakeTheirParameters(t *testing.T) {
	needPlayers(t)
	// A negative scale has the second player seek the worst positions. Equal players
	// would split every pair, and a one-sided opening can be split even so.
	p := pairing{size: new(rules.Square(8)), threads: 1, playouts: 12}
	games, err := p.play(t.Context(), [2][]string{nil, {"-parameters", `{"ValueScale": -1, "PolicyTemperature": 50}`}}, 10, 1)
	if got := gateSummary(games); err != nil || !regexp.MustCompile(`won ([6-9]|10),.*lost 0`).MatchString(got) {
		t.Errorf("%s: %v", got, err)
	}
}

func TestTuneResumesAndLeavesOtherFilesAlone(t *testing.T) {
	needPlayers(t)
	path := filepath.Join(t.TempDir(), "tune.json")
	os.WriteFile(path, []byte(`{"Version": 1, "Pairs": 7, "Parameters": {"Exploration": 9}}`), 0o644)
	err := runCommand(t, "tune", "-board", "5", "-time", "5ms", "-pairs", "9", path)
	var saved tuner
	data, _ := os.ReadFile(path)
	if json.Unmarshal(data, &saved); err != nil || saved.Pairs != 9 || saved.Parameters.Exploration < 8 {
		t.Errorf("%s: %v", data, err)
	}
	os.WriteFile(path, []byte(`{"notes": 1}`), 0o644)
	if err := runCommand(t, "tune", "-pairs", "1", path); err == nil || !strings.Contains(err.Error(), "not a checkpoint") {
		t.Errorf("another file gave %v", err)
	}
}

func TestStepsFollowTheirSignsWithinBounds(t *testing.T) {
	from := engine.Tuned(rules.Square(11))
	if p := moved(from, 1, 100); p.Exploration <= from.Exploration || p.PolicyTemperature >= from.PolicyTemperature || p.FPUReduction != 0 {
		t.Errorf("%+v", p)
	}
}

func TestReleasedTuningCheckpointResumes(t *testing.T) {
	needPlayers(t)
	stored, err := os.ReadFile("../testdata/releases/0.2.0/tune.json")
	if err != nil {
		t.Skip("the releases' files are not beside the test")
	}
	// Two values are changed, to tell the file from the defaults.
	var want, got tuner
	stored = []byte(strings.NewReplacer(`"Exploration":0.83`, `"Exploration":0.5`, `"LCB":2.4`, `"LCB":1`).Replace(string(stored)))
	path := filepath.Join(t.TempDir(), "tune.json")
	if err := errors.Join(json.Unmarshal(stored, &want), os.WriteFile(path, stored, 0o644), runCommand(t, "tune", "-board=9", "-playouts=2", "-rate=1e-20", "-pairs=3", path)); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(path)
	if err := json.Unmarshal(saved, &got); err != nil || got.Version != 2 || got.Pairs != 3 || got.Parameters != want.Parameters || got.Parameters.LCB != 1 {
		t.Errorf("%s resumed as %s (%v)", stored, saved, err)
	}
}
