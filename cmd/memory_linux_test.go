package cmd

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bitply/dc3"
)

// smallRoom has space for one engine with a small table, but not with the default one.
const smallRoom = 50

const refusedForMemory = `^[a-z3 ]+: it needs \d+ MB of memory, but [^\n]* leaves \d+ MB[^\n]*\n$`

func TestHexAgentShrinksAndStillThinks(t *testing.T) {
	request := "move\nstate\n2 2\n6 6\n-----1" + strings.Repeat("\n------", 5)
	const shrunk = ` leaves \d+ MB of memory: using -hash \d+ -threads \d+\n.*score win  nodes [1-9]`
	for _, flags := range []string{"", "-hash 65536 -threads 256"} {
		run(t, request, "hex -v -time 1m "+flags).withRoom(smallRoom).ends(0, `^\d \d\n$`, "^ulimit -d"+shrunk)
	}
	run(t, request, "hex -v -time 1m -hash 4096").under("-v 2000000").ends(0, `^\d \d\n$`, "^ulimit -v"+shrunk)
	run(t, "tagline\n", "hex").withRoom(smallRoom).ends(0, "^bitply", "^$")
}

func TestDC3AgentShrinks(t *testing.T) {
	run(t, "", "dc3 connect -hash 4096", oneMoveServer(t), "g", "white").withRoom(smallRoom).ends(1, "11E|54W", `^dc3 connect: ulimit -d leaves \d+ MB of memory: using -hash \d`)
}

func TestOtherCommandsRefuseBeforeTheyStart(t *testing.T) {
	for _, line := range []string{
		"hex analyze #5", "hex solve #5", "hex htp", "hex bench -cpuprofile cpu.prof", "hex play -save game.sgf",
		"hex play -hash 20 -black engine", // one engine would fit
		"dc3 analyze", "dc3 play -log game.log", "dc3 bench", "dc3 report", "dc3 serve -listen 127.0.0.1:0 -log games", "dc3 solve -board 7x6 -tablebase-dir .",
	} {
		p := run(t, "", line).withRoom(smallRoom)
		if p.ends(1, "^$", refusedForMemory); t.Failed() {
			break
		}
		if left, _ := filepath.Glob(filepath.Join(p.Dir, "*")); len(left) > 0 {
			t.Errorf("%s left %v", line, left)
		}
	}
}

func TestAdvisedHashWorks(t *testing.T) {
	for _, limited := range []func(*process) *process{
		func(p *process) *process { return p.withRoom(smallRoom) },
		func(p *process) *process { return p.under("-v 2000000") },
	} {
		for _, line := range []string{"hex analyze -time 200ms #11,a1", "dc3 analyze -board 7x6 -no-tablebase -time 200ms"} {
			refusal := limited(run(t, "", line+" -hash 4096")).ends(1, "^$", refusedForMemory)
			advice := regexp.MustCompile(`try (-hash .*)`).FindStringSubmatch(refusal.stderr.String())
			if advice == nil {
				t.Fatalf("%s gave no advice", line)
			}
			limited(run(t, "", line+" "+advice[1])).ends(0, "best move", "^$")
		}
	}
}

// wandering returns so many moves that end no game, and seldom meet a position twice.
func wandering(plies int) []dc3.Move {
	random, p := rand.New(rand.NewPCG(1, 1)), dc3.Large.Start()
	var moves []dc3.Move
	for len(moves) < plies {
		legal := p.AppendMoves(nil)
		if move := legal[random.IntN(len(legal))]; !p.After(move).Outcome().Over() {
			moves, p = append(moves, move), p.After(move)
		}
	}
	return moves
}

func TestLargestGameLogTakesAtMostTwentyTimesItsSize(t *testing.T) {
	const size, plies = 4 << 20, 1_048_000
	const header = "bitply dc3 log 1\nstart 0...1/1...0/0...1/1...0\n"
	filled := func(start, unit string) string { return start + strings.Repeat(unit, (size-len(start))/len(unit)) }
	long := fmt.Sprintf("bitply dc3 log 1\nstart %s\nmoves %s\n", dc3.Large.Start().Compact(), strings.Trim(fmt.Sprint(wandering(plies)), "[]"))
	for _, c := range []struct {
		line, text     string
		status         int
		stdout, stderr string
	}{
		{"dc3 analyze -depth 2 -hash 8 -moves -no-tablebase", long, 0, "best move", "^$"},
		{"dc3 analyze -hash 8", filled(header+"moves", " 11E 51W 21W 41E"), 0, "threefold", "^$"},
		{"dc3 perft 1", filled(header, "moves 11E 51W 21W 41E\n"), 0, "^1\t4\n$", "^$"},
		{"dc3 replay", filled(header, "\n"), 0, "unfinished", "^$"},
		{"dc3 replay", filled(header+"white", " a"), 0, "unfinished", "^$"},
		{"dc3 replay", filled("bitply dc3 log", " 1"), 2, "^$", "format version"},
		{"dc3 replay", filled("bitply dc3 log 1\nstart ", "/"), 2, "^$", "too long for a board"},
		{"dc3 analyze", filled("", ",\n"), 2, "^$", "too long for a board"},
	} {
		d := newDesk(t, "log", c.text)
		if peak := d.run("", c.line, "log").under("-d 200000").peak(c.status, c.stdout, c.stderr); peak > 20*size>>20 {
			t.Errorf("%s of %.80q took %d MB", c.line, c.text, peak)
		}
	}
}
