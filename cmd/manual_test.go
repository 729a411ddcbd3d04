//go:build unix

package cmd

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// shortcuts are all that the test changes in a page's command: less work, and ports that are free.
var shortcuts = [][2]string{
	{`hex review( -time \S+)?`, "hex review -time 200ms"},
	{`hex analyze`, "$0 -time 100ms"},
	{`hex puzzles -o`, "hex puzzles -nodes 100 -o"},
	{`-time 0.98s`, "-time 50ms"},
	{`-board 1\d`, "-board 5"},
	{`-board 7,9,11`, ""},
	{`arena tournament`, "$0 -board 4"},
	{`-rounds 400`, "-rounds 2 -board 5"},
	{`-rounds \d\d`, "-rounds 1"},
	{`arena -game dc3`, "$0 -rounds 1 -each st=20"},
	{`proto=random -board 7`, "proto=random -board 5 -rounds 1"},
	{`(hex|dc3) web`, "$0 -port 0"},
	{`dc3 serve`, "$0 -listen 127.0.0.1:0"},
	{`localhost:12345`, "-pause 0 -stop-at-draw $$SERVER"},
}

// .release/check.sh runs the commands that build and install, and .ci/run the tests.
var checkedElsewhere = regexp.MustCompile(`(?s)\n## Installing\n.*?\n## |\n    make (sample|test) [^\n]*`)

// faulty finds a player's failure, which the arena's status leaves out.
var faulty = regexp.MustCompile(`is broken|Games lost by a fault`)

// commandsOf returns a page's indented lines, outside fenced blocks.
func commandsOf(page string) (commands []string) {
	page = checkedElsewhere.ReplaceAllString(page, "\n")
	page = regexp.MustCompile("(?s)```.*?```| *\\\\\n").ReplaceAllString(page, "")
	for _, found := range regexp.MustCompile(`(?m)^    (.*?)( +# .*)?$`).FindAllStringSubmatch(page, -1) {
		commands = append(commands, found[1])
	}
	return commands
}

// reader is somebody who types a page's commands, in a folder with the files that they name.
type reader struct {
	*testing.T
	folder string
	env    []string
}

// lay writes the files afresh, since a command may have replaced a game.
func (r *reader) lay(files []txtar.File) {
	for _, f := range files {
		path := filepath.Join(r.folder, f.Name)
		if _, err := os.Stat(path); err == nil && !strings.HasPrefix(f.Name, "game.") {
			continue
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, f.Data, 0o755)); err != nil {
			r.Fatal(err)
		}
	}
}

func (r *reader) shell(line string) *exec.Cmd {
	for _, shortcut := range shortcuts {
		line = regexp.MustCompile(shortcut[0]).ReplaceAllString(line, shortcut[1])
	}
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir, cmd.Env = r.folder, r.env
	return cmd
}

// serve returns the address of a server, which must end cleanly when the test interrupts it.
func (r *reader) serve(line string) string {
	var stderr bytes.Buffer
	server := r.shell("exec " + line)
	server.Stderr = &stderr
	stdout, err := server.StdoutPipe()
	if err := errors.Join(err, server.Start()); err != nil {
		r.Fatal(err)
	}
	banner, _ := bufio.NewReader(stdout).ReadString('\n')
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(banner)
	r.Cleanup(func() {
		if err := errors.Join(server.Process.Signal(os.Interrupt), server.Wait()); err != nil || address == "" {
			r.Errorf("%s: %v\n%s%s", line, err, banner, &stderr)
		}
	})
	return address
}

func (r *reader) enter(line string) {
	if regexp.MustCompile(`^\S+ (web|serve)\b`).MatchString(line) {
		r.serve(line)
		return
	}
	if strings.Contains(line, "localhost:12345") {
		r.env = append(r.env, "SERVER="+r.serve("dc3 serve -gap 0"))
		opponent := r.shell("exec dc3 connect -level beginner localhost:12345 game37 black")
		if err := opponent.Start(); err != nil {
			r.Fatal(err)
		}
		defer func() { opponent.Process.Kill(); opponent.Wait() }()
	}
	if output, err := r.shell(line).CombinedOutput(); err != nil || faulty.Match(output) {
		r.Errorf("%s: %v\n%s", line, err, output)
	}
}

func TestTheManualsCommandsRun(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	if testing.Short() || len(pages) == 0 {
		t.Skip("takes a minute, and needs the checkout")
	}
	watchSources()
	files, err := txtar.ParseFile("testdata/manual.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			r := &reader{T: t, folder: t.TempDir()}
			r.env = append(os.Environ(), "HOME="+r.folder, "XDG_CACHE_HOME="+r.folder, "PATH="+binaries+":"+r.folder+"/peers:"+os.Getenv("PATH"))
			text, err := os.ReadFile(page)
			docs, _ := filepath.Abs("../docs")
			if err := errors.Join(err, os.Symlink(binaries, r.folder+"/bin"), os.Symlink(docs, r.folder+"/docs")); err != nil {
				t.Fatal(err)
			}
			commands := commandsOf(string(text))
			if len(commands) == 0 && bytes.Contains(text, []byte("\n\n    ")) {
				t.Error("its commands were not found")
			}
			for _, line := range commands {
				r.lay(files.Files)
				r.enter(line)
			}
		})
	}
}
