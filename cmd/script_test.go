package cmd

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScript runs each file of testdata/script. Beside testscript's own commands there are:
//
//	hex|dc3|arena ARGS...     the program must exit with status 0
//	exits N PROGRAM ARGS...   it must exit with status N
//	printf TEXT               prints TEXT with Go's escapes, for "stdin stdout" or "cp stdout FILE"
//	zip ARCHIVE FOLDER        packs a folder
//	serve ARGS...             starts dc3 serve on a free port of 127.0.0.1, and sets $ADDRESS
//	unserve                   interrupts that server, which must exit with status 0, and gives its stderr
//
// $BIN is the folder of the programs, and $TESTDATA the testdata folder.
// In a pattern, ^ and $ match at each line, and \A and \z at the ends.
func TestScript(t *testing.T) { runScripts(t, "testdata/script") }

func runScripts(t *testing.T, folder string) {
	watchSources()
	testdata, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	commands := map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "printf": printf, "zip": zipFolder, "serve": startServer}
	for _, program := range []string{"hex", "dc3", "arena"} {
		commands[program] = func(ts *testscript.TestScript, negated bool, args []string) {
			exits(ts, negated, append([]string{"0", program}, args...))
		}
	}
	testscript.Run(t, testscript.Params{Dir: folder, Cmds: commands, Setup: func(env *testscript.Env) error {
		env.Setenv("PATH", binaries+string(filepath.ListSeparator)+env.Getenv("PATH"))
		env.Setenv("BIN", binaries)
		env.Setenv("HOME", env.WorkDir)
		env.Setenv("TESTDATA", testdata)
		return nil
	}})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits N PROGRAM ARGS...")
	}
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the status is %d, want %s", status, args[0])
	}
}

func printf(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(strings.Join(args, " "), `"`, `\"`) + `"`)
	ts.Check(err)
	fmt.Fprint(ts.Stdout(), text)
}

func zipFolder(ts *testscript.TestScript, _ bool, args []string) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	ts.Check(errors.Join(w.AddFS(os.DirFS(ts.MkAbs(args[1]))), w.Close()))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), archive.Bytes(), 0o644))
}

func startServer(ts *testscript.TestScript, _ bool, args []string) {
	var stderr bytes.Buffer
	server := exec.Command(filepath.Join(binaries, "dc3"), append([]string{"serve", "-listen", "127.0.0.1:0"}, args...)...)
	server.Dir, server.Stderr = ts.MkAbs("."), &stderr
	stdout, err := server.StdoutPipe()
	ts.Check(errors.Join(err, server.Start()))
	ts.Defer(func() { server.Process.Kill(); server.Wait() })
	banner, _ := bufio.NewReader(stdout).ReadString('\n')
	address, listening := strings.CutPrefix(strings.TrimSpace(banner), "Listening on ")
	if !listening {
		ts.Fatalf("the server said %q", banner)
	}
	ts.Setenv("ADDRESS", address)
	ts.SetCmd("unserve", func(ts *testscript.TestScript, _ bool, _ []string) {
		ts.Check(errors.Join(server.Process.Signal(os.Interrupt), server.Wait()))
		fmt.Fprint(ts.Stderr(), &stderr)
	})
}
