package arena

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitply/bench/arena/internal/play"
)

// Teachers keep files in this form, so it must go on loading and resuming, with the same ids.
const tournament1 = `{"format":"bitply-tournament","version":1,"boards":[{"game":"hex","board":"2x2","seed":1,"opening_plies":0}]}
{"roster":[{"id":"0bbb4d392fdd4c87","name":"a","proto":"random","threads":1,"overrun":"record","time_ns":1000000000,"hang_ns":20000000000},{"id":"dfcd0f2d8df9154e","name":"b","proto":"random","threads":1,"overrun":"record","time_ns":1000000000,"hang_ns":20000000000,"version":"2"}],"rounds":1,"since":"2026-01-02T03:04:05Z"}
{"check":{"entry":"dfcd0f2d8df9154e","tagline":"hello","seconds":0.5}}
{"board":"2x2","round":1,"entries":["0bbb4d392fdd4c87","dfcd0f2d8df9154e"],"players":["a","b"],"opening":0,"moves":["a1","b1","a2"],"seconds":[1.5,0.25,0.5],"overruns":[1,0],"winner":0,"reason":"black joins its edges"}
{"board":"2x2","round":1,"entries":["dfcd0f2d8df9154e","0bbb4d392fdd4c87"],"players":["b","a"],"opening":0,"moves":[],"seconds":[0.1],"winner":1,"reason":"b: it ended","fault":"crash"}
`

// randomClass has an entrant for each letter, and the second has a version.
func randomClass(t *testing.T, game, board, names string) *Event {
	var players []Player
	for _, name := range names {
		player, _ := ParsePlayer("proto=random", "name="+string(name))
		players = append(players, player)
	}
	players[1].Version = "2"
	class, err := NewTournament([]Settings{{Game: game, Board: board, Seed: 1}}, players, 1, "")
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func TestTournamentVersion1RoundTripsAndResumes(t *testing.T) {
	for _, text := range []string{tournament1, tournament1 + tournament1, "\ufeff" + strings.ReplaceAll(tournament1, "\n", "\r\n"), tournament1 + `{"board":"2x`} {
		e, err := readEvent(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := fileOf(t, e); got != written(tournament1) || !strings.Contains(e.Summary(), "a wins with 2 of 2 points") {
			t.Errorf("written back as\n%s\n%s", got, e.Summary())
		}
	}
	path, class := filepath.Join(t.TempDir(), "file"), randomClass(t, "hex", "2x2", "ab")
	if err := os.WriteFile(path, []byte(tournament1), 0o644); err != nil {
		t.Fatal(err)
	}
	save := func(path string, _ func(io.Reader) bool, write func(io.Writer) error) error {
		var text bytes.Buffer
		return cmp.Or(write(&text), os.WriteFile(path, text.Bytes(), 0o644))
	}
	if err := class.Resume(path, save, func(change string) { t.Error(change) }); err != nil {
		t.Fatal(err)
	}
	defer class.Close()
	if pending := class.Pending(Plan{}); len(pending) > 0 {
		t.Errorf("%v are to be played, with %+v", pending, class.roster())
	}
}

func TestBrokenTournamentFilesNameTheLine(t *testing.T) {
	for change, want := range map[[2]string]string{
		{`"version":1`, `"version":3`}:   "line 1: the tournament file has format version 3",
		{`"rounds":1`, `"rounds":0`}:     "line 2: a tournament may have",
		{`"name":"b"`, `"name":"a"`}:     `line 2: two entrants are named "a"`,
		{`["a","b"]`, `["a","c"]`}:       "line 4: the game of",
		{`"2x2","round"`, `"3","round"`}: "line 4: this tournament has no round 1",
		{`"b1","a2"`, `"b1","b1"`}:       "line 4: move 3: cell b1 is occupied",
		{`"crash"`, `"other"`}:           "line 5: this is not a whole game",
	} {
		if _, err := readEvent(strings.Replace(tournament1, change[0], change[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", change, err, want)
		}
	}
}

// Each game is the winner and the loser, then = for a draw instead, ! for a crash, or ~ for the winner's late move.
func TestTieBreaksInOrder(t *testing.T) {
	for games, want := range map[string]string{
		"ba ac db cd= ad cb=": "1a 2d 3b 4c",
		"ba ac ad cb bd dc":   "1b 2a 3d 4c",
		"ab= bc ad cd":        "1b 2a 3c 4d",
		"ab! bc ca":           "1a 1c 3b -d",
		"ab~ bc ca":           "1b 1c 3a -d",
	} {
		class := randomClass(t, "dc3", "5x4", "abcd")
		for game := range strings.FieldsSeq(games) {
			first, second := class.entrants()[game[0]-'a'], class.entrants()[game[1]-'a']
			g := &Game{Board: "5x4", Round: 1, Sides: &play.Sides{Entries: [2]string{first.ID, second.ID}}}
			switch game[2:] {
			case "=":
				g.Winner = -1
			case "!":
				g.Fault = play.Crash
			case "~":
				g.Overruns[0] = 1
			}
			class.add(g)
		}
		var got []string
		for _, cells := range class.rank().table("", "rank,name").Rows {
			got = append(got, cells[0]+cells[1])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gave %v, want %s", games, got, want)
		}
	}
}
