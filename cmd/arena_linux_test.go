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
