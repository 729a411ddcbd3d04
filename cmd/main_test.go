package cmd

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// binaries is the folder of the programs: BITPLY_BIN, or a fresh build.
var binaries = os.Getenv("BITPLY_BIN")

func TestMain(m *testing.M) {
	if binaries == "" {
		var err error
		if binaries, err = os.MkdirTemp("", "bitply-bin-"); err != nil {
			panic(err)
		}
		defer os.RemoveAll(binaries)
		build := exec.Command("go", "build", "-o", binaries, "./hex", "./dc3", "./arena")
		build.Env = append(os.Environ(), "CGO_ENABLED=0") // as they are shipped
		if output, err := build.CombinedOutput(); err != nil {
			panic(fmt.Sprintf("cannot build the programs (or set BITPLY_BIN): %v\n%s", err, output))
		}
	}
	m.Run()
}

// watchSources shows the programs' source to go test, which caches a result until a file or a
// folder that the tests opened has changed. It sees neither a subprocess nor what TestMain does.
var watchSources = sync.OnceFunc(func() {
	os.Getenv("BITPLY_BIN") // it watches variables in the same way
	filepath.WalkDir("..", func(_ string, entry fs.DirEntry, _ error) error {
		if entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
})

type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr bytes.Buffer
}

// command prepares a program, with a cache and a working folder of its own.
func command(t *testing.T, input string, words ...string) *process {
	watchSources()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, filepath.Join(binaries, words[0]), words[1:]...), t: t}
	p.Dir = t.TempDir()
	p.Env = append(os.Environ(), "XDG_CACHE_HOME="+p.Dir, "HOME="+p.Dir)
	p.Stdin, p.Stdout, p.Stderr = strings.NewReader(input), &p.stdout, &p.stderr
	return p
}

func (p *process) start() *process {
	if err := p.Start(); err != nil {
		p.t.Fatal(err)
	}
	return p
}

// ends waits for the program, and checks its status and patterns for its two outputs.
func (p *process) ends(status int, stdout, stderr string) *process {
	p.t.Helper()
	if p.Process == nil {
		p.start()
	}
	p.Wait()
	if p.ProcessState.ExitCode() != status || !regexp.MustCompile("(?s)"+stdout).Match(p.stdout.Bytes()) || !regexp.MustCompile("(?s)"+stderr).Match(p.stderr.Bytes()) {
		p.t.Errorf("%q: %v, want status %d, %q and %q\nstdout: %s\nstderr: %s", p.Args, p.ProcessState, status, stdout, stderr, &p.stdout, &p.stderr)
	}
	return p
}

func run(t *testing.T, input, line string, more ...string) *process {
	return command(t, input, append(strings.Fields(line), more...)...)
}

func TestHelpAndVersion(t *testing.T) {
	for _, name := range []string{
		"hex", "hex play", "hex analyze", "hex review", "hex swapmap", "hex book", "hex puzzles", "hex solve", "hex htp", "hex bench", "dc3 bench",
		"arena", "arena report", "arena merge", "arena tournament", "arena unpack",
		"dc3", "dc3 play", "dc3 replay", "dc3 review", "dc3 analyze", "dc3 connect", "dc3 serve", "dc3 solve", "dc3 perft", "dc3 report",
	} {
		run(t, "", name+" -h").ends(0, "^Usage: "+name+".*Examples:\n  .", "^$")
		run(t, "", name+" -version").ends(0, "^bitply .*CPU: .*Features:", "^$")
		run(t, "", name+" -nonsense").ends(2, "^$", "^"+name+": .*-nonsense[^\n]*\n$")
	}
}

// Go's cache goes by this log of what the tests opened.
func TestChangedProgramIsTestedAgain(t *testing.T) {
	if testing.Short() {
		t.Skip("an emulated test cannot start itself")
	}
	log := filepath.Join(t.TempDir(), "log")
	again := exec.Command(os.Args[0], "-test.run=TestHelpAndVersion", "-test.testlogfile="+log)
	again.Env = append(os.Environ(), "BITPLY_BIN="+binaries)
	if output, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	opened, _ := os.ReadFile(log)
	for _, folder := range []string{"../cmd/internal", "../hex/engine", "../dc3/netplay"} {
		if !strings.Contains(string(opened), "open "+filepath.FromSlash(folder)+"\n") {
			t.Errorf("a change in %s would not be noticed", folder)
		}
	}
}

// A count changes only when the search does. A commit that changes one says why.
func TestBenchNodeCounts(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	for program, nodes := range map[string]int{"hex": 28070, "dc3": 3590984} {
		for _, flags := range []string{"", " -cpuprofile cpu.prof"} {
			run(t, "", program+" bench"+flags).ends(0, fmt.Sprintf("^CPU: .*kernel: .*\nnodes: +%d\nnodes/s: +[1-9]", nodes), "^$")
		}
	}
}
