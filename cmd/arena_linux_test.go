package cmd

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestArenaWritesNoEscapeCodesToATerminal(t *testing.T) {
	const name = "José\x1b[2J\u009b2J"
	f := matchFolder{t, t.TempDir()}
	f.run(quickMatch, "name="+name, "-concurrency", "1", "-out", "m").ends(0, "", "")
	f.run("arena merge m").ends(0, "^"+regexp.QuoteMeta(f.read("m"))+"$", "^$")
	for _, line := range []string{"arena merge m", "arena report -o - m"} {
		screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
		if err != nil {
			t.Skip(err)
		}
		defer screen.Close()
		f.must(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
		number, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
		f.must(err)
		terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_WRONLY|unix.O_NOCTTY, 0)
		f.must(err)
		p := f.run(line)
		p.Stdout = terminal
		p.start()
		terminal.Close()
		shown, _ := io.ReadAll(screen) // it ends with EIO
		p.ends(0, "", "^$")
		if !strings.Contains(string(shown), "José") || strings.ContainsAny(string(shown), "\x1b\u009b") {
			t.Errorf("%s showed %.2000q", line, shown)
		}
	}
}

func TestArenaRefusesWhatDoesNotFitItsMemory(t *testing.T) {
	f := newMatchFolder(t)
	f.write("large", f.read("m.jsonl")+strings.Repeat("\n", 8<<20))
	for _, line := range []string{
		"arena -out out -engine proto=builtin -engine proto=random",
		"arena -out out -game dc3 -engine proto=builtin -engine proto=builtin -each option=tablebase",
		"arena report -o out large", "arena merge -o out large", quickMatch + "-out large",
	} {
		f.run(line).withRoom(16).ends(1, "^$", refusedForMemory)
		if os.Remove(f.path("out")) == nil {
			t.Errorf("%s left a file", line)
		}
	}
	f.run(quickMatch).withRoom(16).ends(0, "20 games", "")
	f.run("arena report m.jsonl").withRoom(16).ends(0, "4 games", "^$")
}

// The engines are made anew for each game, so a long match shows whether the sum is enough.
func TestArenaKeepsToTheMemoryThatItAsksFor(t *testing.T) {
	const match = "arena -board 4 -rounds 40 -engine proto=builtin -engine proto=builtin -each nodes=20 st=60"
	var need, left int
	refusal := run(t, "", match).withRoom(16).ends(1, "^$", refusedForMemory).stderr.String()
	if _, err := fmt.Sscanf(refusal, "arena: it needs %d MB of memory, but ulimit -d leaves %d MB", &need, &left); err != nil {
		t.Fatal(err)
	}
	// What is left differs by a few megabytes from one run to the next.
	run(t, "", match).withRoom(16+need-left+10).ends(0, "80 games", "")
}
