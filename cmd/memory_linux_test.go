package cmd

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// under makes the program start with a limit, such as "-d 100000".
func (p *process) under(limit string) *process {
	shell, err := exec.LookPath("sh")
	if err != nil {
		p.t.Skip(err)
	}
	// An emulator needs more than this for itself.
	if exec.Command(shell, "-c", `ulimit -d 100000 && "$0" -version`, filepath.Join(binaries, "hex")).Run() != nil {
		p.t.Skip("the programs cannot start under ulimit -d 100000")
	}
	p.Path, p.Args = shell, append([]string{"sh", "-c", "ulimit " + limit + ` && exec "$@"`, "sh"}, p.Args...)
	p.Env = append(p.Env, "GOMAXPROCS=2")
	return p
}

const refusedForMemory = `^[a-z3 ]+: it needs \d+ MB of memory, but [^\n]* leaves \d+ MB[^\n]*\n$`

func TestHexAgentShrinksAndStillThinks(t *testing.T) {
	request := "move\nstate\n2 2\n6 6\n-----1" + strings.Repeat("\n------", 5)
	for limit, flags := range map[string]string{"-d 100000": "", "-d 100001": "-hash 65536 -threads 256", "-v 2000000": "-hash 4096"} {
		run(t, request, "hex -v -time 1m "+flags).under(limit).
			ends(0, `^\d \d\n$`, "^ulimit "+limit[:2]+` leaves \d+ MB of memory: using -hash \d+ -threads \d+\n.*score win  nodes [1-9]`)
	}
	run(t, "tagline\n", "hex").under("-d 100000").ends(0, "^bitply", "^$")
}

func TestDC3AgentShrinks(t *testing.T) {
	run(t, "", "dc3 connect -hash 4096", oneMoveServer(t), "g", "white").under("-d 130000").ends(1, "11E|54W", `^dc3 connect: ulimit -d leaves \d+ MB of memory: using -hash \d`)
}

func TestOtherCommandsRefuseBeforeTheyStart(t *testing.T) {
	for _, line := range []string{
		"hex analyze #5", "hex solve #5", "hex htp", "hex bench -cpuprofile cpu.prof", "hex play -save game.sgf",
		"hex play -hash 20 -black engine", // one engine would fit
		"dc3 analyze", "dc3 play -log game.log", "dc3 bench", "dc3 report", "dc3 serve -listen 127.0.0.1:0 -log games", "dc3 solve -board 7x6 -tablebase-dir .",
	} {
		p := run(t, "", line).under("-d 100000")
		if p.ends(1, "^$", refusedForMemory); t.Failed() {
			break
		}
		if left, _ := filepath.Glob(filepath.Join(p.Dir, "*")); len(left) > 0 {
			t.Errorf("%s left %v", line, left)
		}
	}
}

func TestAdvisedHashWorks(t *testing.T) {
	for _, limit := range []string{"-d 100000", "-v 2000000"} {
		for _, line := range []string{"hex analyze -time 200ms #11,a1", "dc3 analyze -board 7x6 -no-tablebase -time 200ms"} {
			refusal := run(t, "", line+" -hash 4096").under(limit).ends(1, "^$", refusedForMemory)
			advice := regexp.MustCompile(`try (-hash .*)`).FindStringSubmatch(refusal.stderr.String())
			if advice == nil {
				t.Fatalf("%s gave no advice", line)
			}
			run(t, "", line+" "+advice[1]).under(limit).ends(0, "best move", "^$")
		}
	}
}

func TestHashBeyondTheMachineIsRefused(t *testing.T) {
	var kilobytes int
	info, _ := os.ReadFile("/proc/meminfo")
	if fmt.Sscanf(string(info), "MemTotal: %d", &kilobytes); kilobytes == 0 || kilobytes >= 3*65536<<10 {
		t.Skip("the machine may have room for three of the largest tables")
	}
	run(t, "", "hex play -black engine -hash 65536").ends(1, "^$", refusedForMemory)
}
