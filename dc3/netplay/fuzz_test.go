package netplay

import (
	"context"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/search"
)

// scripted returns a connection whose other end says the text, and then hangs up.
func scripted(text string) net.Conn {
	near, far := net.Pipe()
	go io.Copy(io.Discard, far)
	go func() {
		io.WriteString(far, text)
		time.Sleep(200 * time.Microsecond)
		far.Close()
	}()
	return near
}

func FuzzServer(f *testing.F) {
	f.Add("g white\n11E\n21W junk\r\n", "g BLACK\r51W\n99N\n41E\n")
	f.Fuzz(func(t *testing.T, first, second string) {
		s := &Server{Referee: true, Wait: 3 * time.Millisecond, Finished: func(log dc3.Log) {
			if _, err := log.Game(); err != nil {
				t.Errorf("the referee let through %v", err)
			}
		}}
		s.prepare()
		var hosts sync.WaitGroup
		for _, text := range []string{first, second} {
			hosts.Go(func() {
				peer := NewPeer(scripted(text))
				defer peer.Close()
				s.host(context.Background(), peer)
			})
		}
		if hosts.Wait(); len(s.matches) > 0 {
			t.Error("a game id was never freed")
		}
	})
}

func FuzzClient(f *testing.F) {
	f.Add("g black\r\n11E junk\nBad move\n21W\nTimeout\n")
	e, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashKB: 16}})
	if err != nil {
		f.Fatal(err)
	}
	defer e.Close()
	f.Fuzz(func(t *testing.T, text string) {
		var out strings.Builder
		game, err := Client{Engine: e, GameID: "g", Color: dc3.Black, Limits: engine.Limits{Depth: 1}, Out: &out}.Play(t.Context(), scripted(text))
		if err == nil && !game.Outcome().Over() && !strings.Contains(out.String(), "repetition") {
			t.Error("an unfinished game gave no error")
		}
		if err != nil && strings.ContainsAny(err.Error(), "\n\x1b") || strings.Contains(out.String(), "\x1b") {
			t.Errorf("the server's text got through: %q, %q", err, &out)
		}
	})
}
