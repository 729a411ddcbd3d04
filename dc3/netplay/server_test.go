package netplay

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"bitply/dc3"
)

func serve(t *testing.T, s *Server) (address string, stop func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- s.Serve(ctx, listener) }()
	stop = sync.OnceFunc(func() {
		if cancel(); <-done != nil {
			t.Error("Serve failed")
		}
	})
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

type client struct {
	t *testing.T
	net.Conn
	lines *bufio.Reader
}

func dial(t *testing.T, address, text string) client {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	conn.SetDeadline(time.Now().Add(2 * time.Minute))
	return client{t, conn, bufio.NewReaderSize(conn, 64)}.say(text)
}

func (c client) say(text string) client {
	io.WriteString(c, text)
	return c
}

const closed = "the connection closes"

// hears takes the start of each line in turn.
func (c client) hears(starts ...string) client {
	c.t.Helper()
	for _, start := range starts {
		if line, err := c.lines.ReadString('\n'); start == closed && (err == nil || strings.Contains(err.Error(), "timeout")) || start != closed && !strings.HasPrefix(line, start) {
			c.t.Errorf("heard %q, %v; want %q", line, err, start)
		}
	}
	return c
}

func pair(t *testing.T, address, id string) (white, black client) {
	white, black = dial(t, address, id+" white\n"), dial(t, address, id+" black\n")
	return white.hears(id + " white\n"), black.hears(id + " black\n")
}

func TestWireBehaviour(t *testing.T) {
	address, _ := serve(t, &Server{})
	black := dial(t, address, "hello\ng pink\r\n").hears("Refused", "Refused").say("g BLACK\r")
	white := dial(t, address, "g White\r\n11E junk\n").hears("g white\n", "11E junk\n")
	black.hears("g black\n", "11E junk\n")
	dial(t, address, "g black\n").hears("Refused: black is already")

	black.say("11e\n81N\n1\n").hears("Refused", "Refused", "Refused").say("77").say("W\x00\r").hears("77W\x00\n")
	white.hears("77W\x00\n").Close()
	black.hears(closed)
	pair(t, address, "g") // the id is free again at once
}

func TestLimits(t *testing.T) {
	address, _ := serve(t, &Server{MoveTime: 50 * time.Millisecond})
	white, black := pair(t, address, "slow")
	white.hears("Timeout of 50 ms triggered: Game over.\n", closed)
	black.hears("Timeout of 50 ms triggered: Game over.\n", closed)
	dial(t, address, strings.Repeat("x", MaxLineBytes+1)).hears("Refused: a line is longer", closed)

	address, _ = serve(t, &Server{Wait: 50 * time.Millisecond})
	dial(t, address, "alone white\n").hears("No ", closed)
	dial(t, address, "").hears("No hello", closed)

	address, _ = serve(t, &Server{MaxConnections: 2})
	pair(t, address, "full")
	dial(t, address, "").hears("The server is full", closed)
}

func TestFloodStallsNoOtherGame(t *testing.T) {
	address, _ := serve(t, &Server{})
	flooder, victim := pair(t, address, "flood")
	go victim.say(strings.Repeat("11E\n", 1<<20))
	white, black := pair(t, address, "calm")
	white.say("11E\n")
	black.hears("11E\n")
	go flooder.say(strings.Repeat("junk\n", 1<<20))
	victim.hears(closed)
	black.say("51W\n")
	white.hears("11E\n", "51W\n")
}

func TestRefereeAndLog(t *testing.T) {
	logs := make(chan dc3.Log, 1)
	address, _ := serve(t, &Server{Referee: true, Finished: func(log dc3.Log) { logs <- log }})
	white, black := pair(t, address, "../\x1b[2J")
	white.say("11S\n").hears("Refused: square 1,2 is occupied").say("11E\n21W\n11E\n21W\n")
	black.say("51W\n41E\n51W\n41E\n").hears("11E", "51W", "21W", "41E", "11E", "51W", "21W", "41E", "Game over: draw by threefold repetition.\n", closed)
	if log := <-logs; len(log.Moves) != 8 || !strings.Contains(log.String(), `game "../\x1b[2J"`) {
		t.Errorf("the log is\n%v", log)
	}
}

func TestHoldsManyGamesAndLeaksNothing(t *testing.T) {
	games, before := 500, runtime.NumGoroutine()
	if testing.Short() {
		games = 50
	}
	address, stop := serve(t, &Server{})
	sides := make([][2]client, games)
	for i := range sides {
		sides[i][0], sides[i][1] = pair(t, address, fmt.Sprint("game", i))
	}
	dial(t, address, "waiting white\n")
	dial(t, address, "")
	var players sync.WaitGroup
	for i := range sides {
		players.Go(func() {
			for ply := range 20 {
				line := fmt.Sprintf("11E game %d ply %d\n", i, ply)
				sides[i][ply%2].say(line).hears(line)
				sides[i][1-ply%2].hears(line)
			}
		})
	}
	players.Wait()
	var memory runtime.MemStats
	if runtime.ReadMemStats(&memory); memory.Sys > 200<<20 {
		t.Errorf("%d MB for the server and its clients", memory.Sys>>20)
	}
	stop()
	sides[0][0].hears(closed)
	for wait := 0; runtime.NumGoroutine() > before; wait++ {
		if time.Sleep(10 * time.Millisecond); wait == 1000 {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
}
