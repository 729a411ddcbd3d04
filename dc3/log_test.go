package dc3

import (
	"strings"
	"testing"
)

// Users keep logs in this form, so it must go on loading.
const version1 = `bitply dc3 log 1
game "odd\nresult \"id\""
white "human"
black "engine"
start 0...1/1...0/0...1/1...0
turn white
moves 11E 51W 21W 41E 11E 51W 21W 41E
result "draw by threefold repetition"
`

func TestLogVersion1RoundTrips(t *testing.T) {
	for _, text := range []string{version1, "# mine\r\n" + strings.NewReplacer("\n", " \r\n\r\n", "11E", "11e", "moves ", "MOVES\t").Replace(version1)} {
		log, err := ParseLog(text)
		if err != nil || log.String() != version1 {
			t.Fatalf("%v:\n%v", err, log)
		}
		if game, err := log.Game(); err != nil || game.Outcome().String() != log.Result {
			t.Errorf("%v, %v", game.Outcome(), err)
		}
	}
}

func TestBrokenLogsNameTheCause(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"log 1", "log 2"}:     `format version "2"`,
		{"bitply", "other"}:    "not a game log",
		{"51W", "51Q"}:         `line 7: "51Q" is not a move`,
		{"51W", "51E"}:         "move 2, 51E, is illegal",
		{"turn", "tern"}:       "line 6: unknown line",
		{"turn white", "game"}: "line 6: a second game line",
		{"start", "#"}:         "no start line",
	} {
		log, err := ParseLog(strings.Replace(version1, change[0], change[1], 1))
		if err == nil {
			_, err = log.Game()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", change, err, want)
		}
	}
}

func TestLogInACodeFence(t *testing.T) {
	const text = "bitply dc3 log 1\nstart 0...1/1...0/0...1/1...0\nturn white\nmoves 11E\n"
	if log, err := ParseLog("```text\n" + text + "```\n"); err != nil || log.String() != text {
		t.Errorf("got %q, %v", log, err)
	}
}
