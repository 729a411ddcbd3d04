//go:build unix

package cmd

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"bitply/bench/arena"
)

func script(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "my player.sh")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func readMatch(t *testing.T, path string) *arena.Event {
	data, _ := os.ReadFile(path)
	var m arena.Event
	if _, err := m.Read(bytes.NewReader(data)); err != nil {
		t.Fatal(err)
	}
	return &m
}

func TestArenaSeatsEveryKindOfPlayer(t *testing.T) {
	out, hex := filepath.Join(t.TempDir(), "hex.jsonl"), "cmd="+filepath.Join(binaries, "hex")
	run(t, "", "arena -board 5 -rounds 1 -openings plies=0 -each st=30 -out", out,
		"-engine", "proto=tournament", hex, "-engine", "proto=builtin", "-engine", "proto=random").ends(0, `hex +\+3 =0 -1`, "")
	if m := readMatch(t, out); len(m.Games()) != 6 || !strings.HasPrefix(m.Standings()[0].Tagline, "bitply") || m.Games()[0].Moves[0] == "c3" {
		t.Errorf("%+v", m)
	}
	run(t, "", "arena -board 6 -rounds 2 -each st=30 -engine proto=htp", hex, "arg=htp", "init=param_game allow_swap 0", "-engine", "proto=random").
		ends(0, `hex +\+4 =0 -0`, "")
	run(t, "", "arena -game dc3 -rounds 1 -each st=30 -engine proto=random -engine proto=server", "cmd="+filepath.Join(binaries, "dc3"),
		"arg=connect", "arg=-pause=0", "arg={host}:{port}", "arg={game}", "arg={color}").ends(0, `dc3 +\+2 =0 -0`, "")
}

func TestArenaNamesEachFault(t *testing.T) {
	for _, c := range []struct{ settings, body, fault, reason string }{
		{"proto=tournament", "echo broken >&2; exit 3", "crash", "exit status 3.*broken"},
		{"proto=tournament", "echo 9 9", "illegal", "off the board"},
		{"proto=tournament", "echo 1 1", "illegal", "occupied"},
		{"proto=tournament", "tr '\\000' x </dev/zero", "illegal", "longer than"},
		{"proto=tournament st=50ms overrun=game", "exec sleep 600", "overrun", "no move within 50ms"},
		{"proto=tournament st=50ms overrun=record hang=100ms", "exec sleep 600", "hang", "no answer within 100ms"},
		{"proto=htp", "yes", "illegal", "over 1048576 bytes"},
		{"proto=htp", "read line; printf '? no\\n\\n'; read line", "illegal", "boardsize"},
	} {
		out := filepath.Join(t.TempDir(), "match.jsonl")
		run(t, "", "arena -board 5 -rounds 1 -out "+out+" -engine proto=random -engine st=30 "+c.settings, "cmd="+script(t, c.body)).ends(0, "2 of them by forfeit.*lost by a fault: 2", c.reason)
		if s := readMatch(t, out).Standings(); s[1].Faults[c.fault] != 2 || s[0].ForfeitWins != 2 || s[1].Results.Games != [3]int{2, 0, 0} {
			t.Errorf("%s: %+v", c.body, s)
		}
	}
}

func TestLateMoveIsForfeited(t *testing.T) {
	out := filepath.Join(t.TempDir(), "match.jsonl")
	run(t, "", "arena -board 3 -rounds 1 -openings plies=0 -out "+out+" -engine proto=builtin -engine proto=tournament st=20ms", "cmd="+script(t, "exec sleep 600")).ends(0, `builtin +\+2`, "")
	if m := readMatch(t, out); m.Games()[0].Moves[1] != "pass" || m.Standings()[1].Overruns != 5 {
		t.Errorf("%+v", m.Games())
	}
}

// The player's child holds a pipe open for as long as it lives.
func TestNoChildOutlivesAKilledArena(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := exec.Command("mkfifo", pipe).Run(); err != nil {
		t.Fatal(err)
	}
	p := run(t, "", "arena -concurrency 1 -engine proto=random -engine proto=htp st=600", "cmd="+script(t, "sleep 600 >'"+pipe+"' &\nwait")).start()
	held, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	p.Process.Signal(syscall.SIGKILL)
	p.Wait()
	held.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := held.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("the grandchild lives on: %v", err)
	}
}

func TestResumedAndShardedMatchesEqualTheWholeOne(t *testing.T) {
	dir := t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	const match = "arena -game dc3 -engine proto=builtin depth=3 -engine proto=random -each st=60 -openings plies=6 -out "
	run(t, "", match+path("whole")+" -rounds 6").ends(0, "12 games", "")

	run(t, "", match+path("resumed")+" -rounds 2").ends(0, "4 games", "")
	data, _ := os.ReadFile(path("resumed"))
	os.WriteFile(path("resumed"), data[:len(data)-20], 0o644) // as a kill in mid-write leaves it
	run(t, "", match+path("resumed")+" -rounds 6").ends(0, "12 games", "has 3 games")
	run(t, "", match+path("resumed")+" -srand 2").ends(2, "^$", "another match: Seed is 1 there, and 2 here")

	run(t, "", match+path("one")+" -rounds 6 -shard 1/2").ends(0, "6 games", "")
	run(t, "", match+path("two")+" -rounds 6 -shard 2/2").ends(0, "6 games", "")
	run(t, "", "arena merge -o", path("merged"), path("one"), path("two"), path("one")).ends(0, "12 games", "6 games were already")

	for _, name := range []string{"resumed", "merged"} {
		if !slices.EqualFunc(readMatch(t, path("whole")).Games(), readMatch(t, path(name)).Games(), func(a, b arena.Game) bool {
			return a.Index == b.Index && a.Winner == b.Winner && slices.Equal(a.Moves, b.Moves)
		}) {
			t.Errorf("the %s match differs", name)
		}
	}
}

func TestSPRTStopsAndDuplicatesAreFlagged(t *testing.T) {
	run(t, "", "arena -board 5 -rounds 5000 -sprt elo0=0 elo1=100 -engine proto=builtin -engine proto=random").ends(0, `: \d\d games.*H1 accepted`, "")
	run(t, "", "arena -game dc3 -rounds 3 -openings plies=0 -engine -engine -each proto=builtin depth=2 st=60").ends(0, "Different openings: 1 in 3.*Duplicate games: 4", "")
	run(t, "", "arena -concurrency 999 -engine proto=random -engine proto=random").ends(2, "^$", "would share cores")
}
