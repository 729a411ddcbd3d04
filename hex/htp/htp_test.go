package htp

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/search"
)

// converse takes lines of "command => a pattern for the whole reply".
func converse(t *testing.T, moveTime time.Duration, script string) {
	e, err := engine.New(engine.Options{Search: search.Options{HashMB: 4}})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	files := map[string]string{}
	s := &Server{Engine: e, Version: "9", MoveTime: moveTime, Save: func(path, text string) error { files[path] = text; return nil }}
	s.Load = func(path string) (string, error) {
		if files[path] == "" {
			return "", os.ErrNotExist
		}
		return files[path], nil
	}
	var in, out strings.Builder
	var wanted []string
	for line := range strings.Lines(script) {
		command, pattern, answered := strings.Cut(strings.TrimSpace(line), " => ")
		if in.WriteString(command + "\r\n"); answered {
			wanted = append(wanted, pattern)
		}
	}
	if err := s.Serve(strings.NewReader(in.String()), &out); err != nil {
		t.Fatal(err)
	}
	replies := strings.Split(strings.TrimSuffix(out.String(), "\n\n"), "\n\n")
	if len(replies) != len(wanted) {
		t.Fatalf("%d replies, want %d:\n%s", len(replies), len(wanted), &out)
	}
	for i, reply := range replies {
		if !regexp.MustCompile(`(?s)^(` + wanted[i] + `) *$`).MatchString(reply) {
			t.Errorf("reply %d is %q, want %q", i+1, reply, wanted[i])
		}
	}
}

func TestProtocol(t *testing.T) {
	converse(t, time.Minute, `
		7 protocol_version # a comment => =7 2
		version => = 9
		known_command genmove => = true
		known_command fly => = false
		12 fly => \?12 unknown command
		list_commands => = all_legal_moves\n.*\nundo\n.*
		hexgui-analyze_commands => = var/Best line/bitply-line %m\n.*
		play black k11 => =
		play white k11 => \? illegal move
		play red a1 => \? syntax error.*
		play black => \? syntax error: write play COLOUR MOVE
		boardsize 20 => \? unacceptable size
		undo => =
		undo => \? cannot undo
		time_left black soon => \? syntax error.*
		`+strings.Repeat("x", 2*maxLineBytes)+` => \? the command is longer.*
		quit => =
		name`)
}

// On 3x3, a3 b2 c1 is a chain only if the board leans HTP's way.
func TestGameInAnyOrderOfColours(t *testing.T) {
	converse(t, time.Minute, `
		boardsize 3 3 => =
		play b A3 => =
		play b b2 => =
		play w b1 => =
		final_score => = cannot score
		bitply-mustplay white => = (c1)?
		bitply-values black => = .*c1 win.*
		vc-build white => = .*
		dfpn-solve-state black => = black
		reg_genmove black => = c1
		bitply-line black => = c1
		genmove black => = c1
		final_score => = B\+
		genmove white => = resign
		savesgf my game.sgf => =
		clear_board => =
		loadsgf missing.sgf => \? cannot load file
		loadsgf my game.sgf 3 => =
		showboard => = \n   a b c\n 1  \. \. \.  1\n  2  \. X \.  2\n   3  X \. \.  3\n.*`)
}

func TestSwapIsAnOption(t *testing.T) {
	converse(t, time.Minute, `
		boardsize 5 => =
		play black c3 => =
		reg_genmove white => = [a-e]\d
		param_game allow_swap 1 => =
		reg_genmove white => = swap-pieces
		undo => =
		play black a1 => =
		reg_genmove white => = [a-e]\d
		undo => =
		play black b4 => =
		genmove white => = swap-pieces
		play black d2 => \? illegal move
		play black b4 => =`)
}

func TestInterruptStopsThinkingAndSolving(t *testing.T) {
	converse(t, time.Hour, `
		genmove black => = [a-k]\d+
		# interrupt
		dfpn-solve-state white => = empty
		# interrupt
		boardsize 4 => =
		dfpn-solve-state white => = white`)
}

func TestClockLowersTheTime(t *testing.T) {
	converse(t, time.Hour, "time_left black 1 0 => =\ngenmove black => = [a-k]\\d+")
	c := clock{main: 10 * time.Second, period: 6 * time.Second, periodStones: 2}
	c.restart()
	c.charge(11 * time.Second)
	if got := c.allowance(time.Hour, 100); got < time.Second || got > 3*time.Second {
		t.Errorf("%v for one of two moves in 6 s", got)
	}
}

// An engine that never lets go stands in for a stalled one.
func TestWatchdogAnswersForALateEngine(t *testing.T) {
	e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashMB: 1}})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	synctest.Test(t, func(t *testing.T) {
		stalled := make(chan struct{})
		s := &Server{Engine: e, MoveTime: time.Second, thinking: stalled}
		s.newGame(rules.NewPosition(rules.Square(3)))
		for _, command := range []string{"play b b1", "play b b2", "play w a3"} {
			obey(t, s, command)
		}
		start := time.Now()
		if move, err := obey(t, s, "genmove white"); move != "b3" || err != nil || time.Since(start) >= time.Second {
			t.Errorf("%q and %v after %v, in place of the block", move, err, time.Since(start))
		}
		close(stalled)
		await(s.thinking)
	})
}

func TestMoveWithNoTimeLeftIsStillTheNetworks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock stands still while the engine works
		converse(t, time.Hour, "time_left black 0 0 => =\ngenmove black => = [c-i][3-9]")
	})
}
