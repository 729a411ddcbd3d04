package cmd

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"
)

// liveBoard is a running hex web or dc3 web.
type liveBoard struct {
	*process
	address string // as it was printed
}

func startBoard(t *testing.T, line string, more ...string) liveBoard {
	p := run(t, "", line, more...)
	p.Cancel = func() error { return nil } // a board may outlive the usual limit on a program's time
	p.Stdout = nil
	pipe, err := p.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	b := liveBoard{process: p.start()}
	t.Cleanup(func() {
		if b.stop(); t.Failed() {
			t.Logf("%s: %v, with %q", line, b.ProcessState, &b.stderr)
		}
	})
	first, _ := bufio.NewReader(pipe).ReadString('\n')
	if b.address = strings.TrimSpace(strings.TrimPrefix(first, "The board is at ")); !strings.HasPrefix(b.address, "http://127.0.0.1:") {
		b.stop()
		t.Fatalf("%s printed %q and %q", line, first, &p.stderr)
	}
	return b
}

func (b liveBoard) stop() {
	b.Process.Kill()
	b.Wait()
}

func (b liveBoard) root() string { return strings.TrimSuffix(b.address, "#given") }

func (b liveBoard) port() string {
	return strings.Trim(strings.TrimPrefix(b.root(), "http://127.0.0.1:"), "/")
}

// analyse follows an analysis until ctx ends, and returns the nodes of its last report.
func (b liveBoard) analyse(ctx context.Context, game string) (nodes uint64) {
	body, _ := json.Marshal(map[string]string{"game": game})
	request, _ := http.NewRequestWithContext(ctx, "POST", b.root()+"api/analyse", strings.NewReader(string(body)))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	var report struct{ Nodes uint64 }
	for reports := json.NewDecoder(response.Body); reports.Decode(&report) == nil; {
	}
	return report.Nodes
}

func TestWebCommands(t *testing.T) {
	for _, program := range []string{"hex", "dc3"} {
		b := startBoard(t, program+" web -port 0 -hash 1")
		run(t, "", program+" web -port "+b.port()).ends(1, "^$", "running already, open "+b.address)
		run(t, "", program+" web -port 0 missing.txt").ends(2, "^$", "missing.txt")
		run(t, "", program+" web -h").ends(0, "^Usage: .*Examples:\n  .", "^$")
		if runtime.GOOS != "windows" {
			b.Process.Signal(os.Interrupt)
			b.ends(0, "", "^$")
		}
	}
}
