package htp

import (
	"bufio"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/search"
)

// controller talks to a server a line at a time.
type controller struct {
	*testing.T
	in      io.Writer
	replies *bufio.Reader
}

func newEngine(t *testing.T) *engine.Engine {
	e, err := engine.New(engine.Options{Search: search.Options{HashMB: 8, Threads: 1}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func connect(t *testing.T, s *Server) controller {
	s.Engine = newEngine(t)
	commands, in := io.Pipe()
	replies, out := io.Pipe()
	served := make(chan error)
	go func() { served <- s.Serve(commands, out) }()
	t.Cleanup(func() {
		in.Close()
		go io.Copy(io.Discard, replies)
		if err := <-served; err != nil {
			t.Error(err)
		}
		out.Close()
	})
	return controller{t, in, bufio.NewReader(replies)}
}

func (c controller) send(line string) { io.WriteString(c.in, line+"\n") }

func (c controller) line() string {
	line, _ := c.replies.ReadString('\n')
	return strings.TrimSuffix(line, "\n")
}

// reply reads up to a blank line.
func (c controller) reply() (text string) {
	for line := c.line(); line != ""; line = c.line() {
		text += line + "\n"
	}
	return text
}

func (c controller) ask(lines ...string) (last string) {
	for _, line := range lines {
		c.send(line)
		if last = c.reply(); !strings.HasPrefix(last, "=") {
			c.Fatalf("%s: %s", line, last)
		}
	}
	return strings.TrimSpace(last[1:])
}

var candidate = regexp.MustCompile(`info move (\S+) visits (\d+) winrate (\S+) prior (\S+) lcb (\S+) order (\d+) pv (\S+)`)

// visits returns the sum over a report.
func visits(report string) (sum int) {
	for _, fields := range candidate.FindAllStringSubmatch(report, -1) {
		n, _ := strconv.Atoi(fields[2])
		sum += n
	}
	return sum
}

func TestAnalysisRunsUntilAnyLine(t *testing.T) {
	c := connect(t, &Server{MoveTime: time.Millisecond})
	c.ask("play b a1")
	c.send("5 kata-analyze 1") // where there is a book move
	if head := c.line(); head != "=5" {
		t.Fatalf("it starts with %q", head)
	}
	report := c.line()
	for visits(report) < 200 {
		report = c.line()
	}
	candidates := candidate.FindAllStringSubmatch(report, -1)
	for i, fields := range candidates {
		winrate, _ := strconv.ParseFloat(fields[3], 64)
		lcb, _ := strconv.ParseFloat(fields[5], 64)
		if _, err := rules.Square(11).ParseName(fields[1]); err != nil || fields[6] != strconv.Itoa(i) || fields[7] != fields[1] || lcb >= winrate || i == 0 && winrate < 0.6 {
			t.Errorf("candidate %d is %q", i, fields[0])
		}
	}
	if len(candidates) < 2 {
		t.Errorf("the report is %q", report)
	}
	c.send("")
	c.reply()
	if got := c.ask("name"); got != "bitply" {
		t.Errorf("the next reply is %q", got)
	}
}

func TestAnalysisOptionsAndSpellings(t *testing.T) {
	converse(t, time.Minute, `
		boardsize 3 => =
		play-game b1 a1 b2 a3 => =
		lz-analyze => =\ninfo move b3 visits 1 winrate 10000 prior 0 lcb 10000 order 0 pv b3
		kata-analyze b interval 5 ownership true => =\ninfo move b3 visits 1 winrate 1.000000 .*
		kata-analyze b 5 allow b c1,pass 1 => =\ninfo move c1 [^m]*
		kata-analyze maxmoves 0 => =
		kata-analyze allow b L8 1 => \? syntax error: "L8" is not a cell of the 3x3 board.*
		kata-analyze allow b c1 => \? syntax error.*
		kata-analyze interval NaN => \? syntax error.*
		kata-set-param analysisWideRootNoise 0.04 => =
		kata-analyze => =\ninfo move b3 .*
		play W (2,1) => \? illegal move
		play W (5,1) => =
		kata-analyze B => =\ninfo move F2 .*
		kata-analyze B avoid B F2 1 avoid W H2 1 => =\ninfo move [^F]\d( [^m]*(move [^F])?)*
		play B (5,5) => =
		kata-analyze => =
		stop => =`)
	converse(t, time.Minute, `
		boardsize 1 => =
		kata-analyze => =\ninfo move a1 .*
		kata-set-param analysisWideRootNoise 0.04 => =
		kata-analyze => =\ninfo move B2 .*`)
}

func TestHexataSpelling(t *testing.T) {
	for side, names := range map[int]map[string]string{7: {"d4": "L8", "a1": "B14"}, 11: {"k11": "AG2", "i8": "Z8", "i9": "AA6"}, 19: {"s19": "BF2"}} {
		size := rules.Square(side)
		for plain, want := range names {
			cell, _ := size.ParseName(plain)
			if cells, err := hexataSpelling.cells(size, want); hexataSpelling.name(size, cell) != want || err != nil || cells.First() != cell {
				t.Errorf("%s is %s on %v, not %s: %v", plain, hexataSpelling.name(size, cell), size, want, err)
			}
		}
	}
}

func TestRawNetwork(t *testing.T) {
	c := connect(t, &Server{})
	lines := strings.Split(c.ask("boardsize 9 7", "play b e4", "play w a1", "kata-raw-nn 0"), "\n")
	if len(lines) != 12 || lines[0] != "symmetry 0" || !strings.HasPrefix(lines[1], "whiteWin 0.0") || lines[11] != "policyPass 0.000000" {
		t.Fatalf("%q", lines)
	}
	sum, cells := 0.0, strings.Fields(strings.Join(lines[4:11], " "))
	for i, word := range cells {
		if stone := i == 0 || i == 3*9+4; stone != (word == "NAN") {
			t.Errorf("cell %d has %s", i, word)
		} else if prior, _ := strconv.ParseFloat(word, 64); !stone {
			sum += prior
		}
	}
	if len(cells) != 63 || sum < 0.99 || sum > 1.01 {
		t.Errorf("%d priors add up to %v", len(cells), sum)
	}
}

func obey(t *testing.T, s *Server, line string) (string, error) {
	return (&call{Server: s, ctx: t.Context(), line: line}).obey()
}

// searched obeys commands, and returns how many playouts the graph then holds for the position.
func searched(t *testing.T, s *Server, commands ...string) (sum int) {
	s.Engine, s.MoveTime = newEngine(t), time.Hour
	s.newGame(rules.NewPosition(rules.Square(11)))
	for _, command := range commands {
		if _, err := obey(t, s, command); err != nil {
			t.Fatal(command, err)
		}
		s.ponder(t.Context())
		await(s.thinking)
	}
	for _, move := range s.Engine.Search(t.Context(), s.game.Position(), analysis.Limits{Playouts: 1, Candidates: 99}).Candidates {
		sum += move.Visits
	}
	return sum
}

const opening = "play-game a3 c9 j2 d4"

func TestPonderingOnlyIfAsked(t *testing.T) {
	idle := searched(t, &Server{Playouts: 100}, opening, "genmove b")
	if pondered := searched(t, &Server{Playouts: 100}, "param_mohex ponder 1", opening, "genmove b"); idle > 100 || pondered < idle+90 {
		t.Errorf("%d playouts with pondering, and %d without", pondered, idle)
	}
	c := connect(t, &Server{MoveTime: 10 * time.Millisecond, Ponder: true})
	if c.ask(opening, "genmove b", "showboard", "play w k11", "genmove b", "bitply-mustplay", "clear_cache", "name") != "bitply" {
		t.Error("a command did not end the pondering")
	}
}

func TestMoHexsLimits(t *testing.T) {
	const think, twenty = "reg_genmove b", "param_mohex max_games 20"
	once := searched(t, &Server{}, twenty, opening, think)
	kept := searched(t, &Server{}, twenty, opening, think, think)
	afresh := searched(t, &Server{}, twenty, "param_mohex reuse_subtree 0", opening, think, think)
	cleared := searched(t, &Server{}, twenty, opening, think, "clear_cache")
	if once < 10 || once > 21 || kept < once+10 || afresh != once || cleared > 1 {
		t.Errorf("%d playouts after one search, %d after two, %d without reuse, and %d after clear_cache", once, kept, afresh, cleared)
	}
	converse(t, time.Hour, `
		param_mohex max_time 0.01 => =
		play-game a3 c9 j2 d4 => =
		genmove b => = [a-k]\d+
		param_mohex => = \n.*max_time 0.01
		param_mohex max_time soon => \? syntax error.*
		param_mohex knowledge 1 => \? the parameters are.*
		play-game b2 b2 => \? illegal move
		play w a3 => \? illegal move
		play-game => =
		undo => \? cannot undo`)
}

func TestNextMoveShowsWhatASwapMeant(t *testing.T) {
	const stays, mirrored = `= .* 1  \. X \.  1\n  2  \. \. \..*`, `= .* 1  \. \. \.  1\n  2  O \. \..*`
	for setting, first := range map[string]string{"name": mirrored, "param_game allow_swap 1": stays} {
		converse(t, time.Minute, setting+` => =.*
			boardsize 3 => =
			play b b1 => =
			play w swap-pieces => =
			showboard => `+first+`
			play w b1 => \? illegal move
			play b a2 => \? illegal move
			reg_genmove w => = [a-c]\d
			showboard => `+first+`
			play w c3 => =
			showboard => `+stays+`
			undo => =
			play b c3 => =
			showboard => `+mirrored+`
			undo => =
			undo => =
			play w swap-sides => =
			play b c3 => =
			showboard => `+stays)
	}
	converse(t, time.Minute, `
		boardsize 3 4 => =
		play b b1 => =
		play w swap-pieces => \? illegal move
		param_game allow_swap 1 => =
		play w swap-pieces => =
		play b c4 => =
		play w b1 => \? illegal move`)
}

func TestOvertime(t *testing.T) {
	const most = time.Minute
	s := &Server{}
	s.newGame(rules.NewPosition(rules.Square(11)))
	for _, step := range []struct {
		command      string
		took         time.Duration
		least, below float64 // seconds
	}{
		{"time_settings 60 30 1", 0, 29, 32},
		{"time_left b 1 0", 0, 29, 30},
		{"time_left b 0 0", 0, 28, 30},
		{"time_left b 30 1", 0, 28, 30},
		{"name", 25 * time.Second, 28, 30},
		{"time_settings 1 30 3", 22 * time.Second, 2.5, 3}, // 9 s are left
		{"time_settings 60 0 0", 0, 1, 3},
	} {
		obey(t, s, step.command)
		s.clocks[rules.Black].charge(step.took)
		if got := s.clocks[rules.Black].allowance(most, 117).Seconds(); got < step.least || got >= step.below {
			t.Errorf("%v s after %s", got, step.command)
		}
	}
}

func TestMalformedArgumentsAreSyntaxErrors(t *testing.T) {
	converse(t, time.Minute, `
		komi -6.5 => =
		komi abc => \? syntax error.*
		komi NaN => \? syntax error.*
		komi => \? syntax error.*
		play b zzz => \? syntax error.*
		play-game a1 zzz => \? syntax error.*
		play b z25 => \? illegal move
		loadsgf => \? syntax error.*`)
}

func TestPathsKeepTheirSpaces(t *testing.T) {
	converse(t, time.Minute, `
		play-game a1 b1 => =
		savesgf my  game.sgf => =
		loadsgf my game.sgf => \? cannot load file
		7  loadsgf  "my  game.sgf"  2 => =7
		play w b1 => =
		loadsgf my  game.sgf => =
		play w b1 => \? illegal move`)
}

// The worker mirrors the position so that Black is to move, and lists the stones by colour.
func TestPlayhexsKataHexRole(t *testing.T) {
	converse(t, time.Minute, `
		boardsize 3 3 => =
		play b c3 => =
		set_position black b1 black b2 white a3 white pass => =
		set_position black a1 white a1 => \? illegal move
		set_position black => \? syntax error.*
		set_position black resign => \? syntax error.*
		showboard => = .* 1  \. X \.  1\n  2  \. X \.  2\n   3  O \. \.  3.*
		bitply-eval => = win for black.*
		genmove_debug black => = b3
		kata-raw-nn 0 => = symmetry 0\nwhiteWin 0.000000\n.*policy\n0.000001 NAN 0.000001\n.*
		set_position => =
		undo => \? cannot undo`)
}

func TestAnalysisLimitsAsLeelaZeroTakesThem(t *testing.T) {
	for limits, want := range map[string]string{
		"b 10 allow b c3 1 allow b a2 1":           "a2 c3",
		"10 w allow w a1:b2,pass 1 allow b c3 1":   "a1 b1 a2 b2",
		"avoid w b1:c3,resign 1 avoid w a1 9 10 w": "a2 a3",
	} {
		s := &Server{}
		s.newGame(rules.NewPosition(rules.Square(3)))
		c := &call{Server: s, line: "lz-analyze " + limits}
		if _, err := c.obey(); err != nil {
			t.Errorf("%s: %v", limits, err)
			continue
		}
		got := strings.Fields(c.names(s.size().Cells().AndNot(c.watch.banned(c.p)).All()))
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.FieldsSeq(want))) || c.watch.interval != 100*time.Millisecond {
			t.Errorf("%s leaves %v, at %v", limits, got, c.watch.interval)
		}
	}
}
