//go:build unix

package cmd

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// recount works out a Hex tournament's standings from its file, as docs/dev/formats.md and docs/arena.md
// describe them, with none of the arena's code. It finds each winner from the stones. It returns a
// line for each entrant: rank, name, points, games, the four kinds of fault, and late moves.
func recount(t *testing.T, file string) (lines []string) {
	type record struct {
		Roster       []struct{ ID, Name string }
		Check        struct{ Entry, Fault string }
		Board, Fault string
		Entries      []string
		Moves        []string
		Overruns     [2]int
		Seconds      []float64
	}
	var games []record
	var names map[string]string
	failedCheck := map[string]bool{}
	for line := range strings.Lines(file) {
		var r record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		failedCheck[r.Check.Entry] = r.Check.Fault != ""
		if r.Roster != nil {
			names = map[string]string{}
			for _, e := range r.Roster {
				names[e.ID] = e.Name
			}
		} else if r.Entries != nil {
			games = append(games, r)
		}
	}
	// An entrant is broken on a board if it has failed there or in the check, and has played no game out there.
	failed, playedOut := map[[2]string]bool{}, map[[2]string]bool{}
	games = slices.DeleteFunc(games, func(g record) bool { return names[g.Entries[0]] == "" || names[g.Entries[1]] == "" })
	for _, g := range games {
		winner := joined(g.Board, g.Moves)
		for side, id := range g.Entries {
			at := [2]string{g.Board, id}
			failed[at] = failed[at] || failedCheck[id] || winner < 0 && side != len(g.Seconds)%2
			playedOut[at] = playedOut[at] || winner == side || winner >= 0 && g.Overruns[side] == 0
		}
	}
	counts, beat := map[[2]string]int{}, map[string][]string{}
	for _, g := range games {
		players := []string{names[g.Entries[0]], names[g.Entries[1]]}
		winner := joined(g.Board, g.Moves)
		if (winner < 0) != (g.Fault != "") {
			t.Fatalf("the stones and the fault disagree: %+v", g)
		}
		if winner < 0 { // the last turn that was timed brought no move
			winner = len(g.Seconds) % 2
			counts[[2]string{players[1-winner], g.Fault}]++
			counts[[2]string{players[1-winner], "faults"}]++
		}
		if at := [2]string{g.Board, g.Entries[winner]}; playedOut[at] || !failed[at] {
			beat[players[winner]] = append(beat[players[winner]], players[1-winner])
		}
		for side, name := range players {
			counts[[2]string{name, "games"}]++
			counts[[2]string{name, "late"}] += g.Overruns[side]
		}
	}
	merit := func(name string) []int {
		tied, weighted := 0, 0
		for _, loser := range beat[name] {
			if weighted += len(beat[loser]); len(beat[loser]) == len(beat[name]) {
				tied++
			}
		}
		return []int{len(beat[name]), tied, weighted, -counts[[2]string{name, "faults"}], -counts[[2]string{name, "late"}]}
	}
	for _, name := range names {
		rank := 1
		for _, other := range names {
			rank += max(slices.Compare(merit(other), merit(name)), 0)
		}
		line := fmt.Sprintf("%02d %s %d", rank, name, len(beat[name]))
		for _, what := range []string{"games", "crash", "hang", "illegal", "overrun", "late"} {
			line += fmt.Sprint(" ", counts[[2]string{name, what}])
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

// joined returns the side whose stones join its edges on a square board, or -1.
func joined(board string, moves []string) int {
	var size int
	fmt.Sscanf(board, "%dx", &size)
	for side := range 2 {
		stones := map[[2]int]bool{} // by the distance from the side's first edge, and the place along it
		for ply := side; ply < len(moves); ply += 2 {
			var column rune
			var row int
			if _, err := fmt.Sscanf(moves[ply], "%c%d", &column, &row); err == nil {
				place := [2]int{row - 1, int(column - 'a')}
				stones[[2]int{place[side], place[1-side]}] = true
			}
		}
		var reaches func(far, along int) bool
		reaches = func(far, along int) bool {
			if !stones[[2]int{far, along}] {
				return false
			}
			delete(stones, [2]int{far, along})
			return far == size-1 || reaches(far+1, along) || reaches(far+1, along-1) || reaches(far, along+1) ||
				reaches(far, along-1) || reaches(far-1, along) || reaches(far-1, along+1)
		}
		for along := range size {
			if reaches(0, along) {
				return side
			}
		}
	}
	return -1
}
