//go:build unix

package cmd

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
)

func pipeWithoutReader(t *testing.T) *os.File {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	t.Cleanup(func() { writer.Close() })
	return writer
}

func TestClosedStandardErrorStopsNothing(t *testing.T) {
	for _, c := range []struct {
		input, line, stdout string
		status              int
	}{
		{"move\nf\n1 1\n3 3\n- - -\n- - -\n- - -\n", "hex -v -time 1s", `^\d \d\n$`, 0},
		{"", "dc3 analyze -board 7x6 -depth 3 -v", "best move", 0},
		{"", "arena -nonsense", "^$", 2},
	} {
		p := run(t, c.input, c.line)
		p.Stderr = pipeWithoutReader(t)
		p.ends(c.status, c.stdout, "")
	}
}

func TestServerOutlivesItsStandardError(t *testing.T) {
	server := run(t, "", "dc3 serve -listen 127.0.0.1:0 -timeout 0")
	server.Stdout, server.Stderr = nil, pipeWithoutReader(t)
	screen, _ := server.StdoutPipe()
	server.start()
	banner, _ := bufio.NewReader(screen).ReadString('\n')
	var players []net.Conn
	for _, color := range []string{"white", "black"} {
		conn, err := net.Dial("tcp", strings.TrimSpace(strings.TrimPrefix(banner, "Listening on ")))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintln(conn, "g", color)
		players = append(players, conn)
	}
	if hello, err := bufio.NewReader(players[1]).ReadString('\n'); hello != "g black\n" {
		t.Errorf("heard %q, %v", hello, err)
	}
	server.Process.Signal(syscall.SIGTERM)
	server.ends(0, "", "")
}

func TestClosedStandardOutputEndsACommandQuietly(t *testing.T) {
	p := run(t, "", "dc3 perft 20")
	p.Stdout = pipeWithoutReader(t)
	if status := p.ends(-1, "", "^$").ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGPIPE {
		t.Errorf("it ended with %v", p.ProcessState)
	}
}
