package serve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

type text struct{ Text string }

func start(t testing.TB, site Site) (address string) {
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	go site.Serve(t.Context(), listener)
	return listener.Addr().String()
}

var echoSite = Site{Page: "the page", Calls: map[string]Call{"echo": Takes(func(_ context.Context, q text, send func(any)) error {
	if q.Text == "panic" {
		panic("as asked")
	} else if q.Text != "early" {
		send(q.Text)
	}
	return map[string]error{"early": errors.New("no"), "late": errors.New("no")}[q.Text]
})}}

// The standard library reads the responses.
func TestGuardsAndErrors(t *testing.T) {
	log.SetOutput(io.Discard)
	address := start(t, echoSite)
	const get, post, hello = "GET / HTTP/1.1\nHost: ", "POST /api/echo HTTP/1.1\nHost: 127.0.0.1:7", `{"text":"hello"}`
	for _, c := range []struct {
		head, body string
		status     int
		answer     string
	}{
		{get + "127.0.0.1:7", "", 200, "the page"},
		{"GET /?a=b HTTP/1.1\nhost: localhost", "", 200, "the page"},
		{get + "other.example:7", "", 403, "only 127.0.0.1"},
		{"GET / HTTP/1.0", "", 403, "only 127.0.0.1"},
		{"POST /api/echo HTTP/1.1\nHost: localhost.example", hello, 403, "only 127.0.0.1"},
		{"GET /../serve.go HTTP/1.1\nHost: localhost", "", 404, "no such page"},
		{"GET /api/echo HTTP/1.1\nHost: localhost", "", 404, "no such page"},
		{"hello", "", 400, "not HTTP"},
		{get + "localhost\nCookie: " + strings.Repeat("x", maxHeaderBytes), "", 400, "larger than 64 KB"},
		{post + "\nOrigin: http://127.0.0.1:7\nSec-Fetch-Site: same-origin", hello, 200, `"hello"`},
		{post + "\nOrigin: http://127.0.0.1:8", hello, 403, "own page"},
		{post + "\nOrigin: null", hello, 403, "own page"},
		{post + "\nSec-Fetch-Site: same-site", hello, 403, "own page"},
		{post + "\nTransfer-Encoding: chunked", "", 411, "Content-Length"},
		{post + "\nContent-Length: -1", "", 411, "Content-Length"},
		{post, "{", 400, "cannot be read"},
		{post, strings.Repeat(" ", MaxRequestBytes-len(hello)) + hello, 200, `"hello"`},
		{post, strings.Repeat(" ", MaxRequestBytes+1), 413, "larger than 6 MB"},
		{post, `{"text":"panic"}`, 500, "the engine failed"},
		{post, `{"text":"early"}`, 400, "no"},
		{post, `{"text":"late"}`, 200, "\"late\"\n{\"error\":\"no\"}"},
	} {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			t.Fatal(err)
		} else if c.body != "" {
			c.head += fmt.Sprint("\nContent-Length: ", len(c.body))
		}
		io.WriteString(conn, strings.ReplaceAll(c.head+"\n\n", "\n", "\r\n")+c.body)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		if err != nil {
			t.Fatalf("%.80q: %v", c.head, err)
		}
		body, err := io.ReadAll(response.Body)
		if conn.Close(); err != nil || response.StatusCode != c.status || !strings.Contains(string(body), c.answer) {
			t.Errorf("%.80q: %s, %s, %v", c.head, response.Status, body, err)
		} else if policy := response.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") {
			t.Errorf("%.80q has the policy %q", c.head, policy)
		}
	}
}

func TestCallsAreLimitedAndEndWithTheirPage(t *testing.T) {
	ended := make(chan struct{}, MaxCalls)
	site := Site{Calls: map[string]Call{"wait": Takes(func(ctx context.Context, _ text, send func(any)) error {
		send("begun")
		<-ctx.Done()
		ended <- struct{}{}
		return nil
	})}}
	address := start(t, site)
	var pages []io.Closer
	for i := range MaxCalls + 1 {
		response, err := http.Post("http://"+address+"/api/wait", "", strings.NewReader("{}"))
		if err != nil {
			t.Fatal(err)
		} else if pages = append(pages, response.Body); (response.StatusCode == http.StatusTooManyRequests) != (i == MaxCalls) {
			t.Errorf("call %d: %s", i+1, response.Status)
		}
	}
	for _, page := range pages[:MaxCalls] {
		page.Close()
		<-ended
	}
}

// The clock is synctest's, so the times are exact.
func TestTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := NewTurns()
		var users, steps atomic.Int32
		var thought [2]atomic.Int64
		use := func(work func()) {
			if users.Add(1) > 1 {
				t.Error("two have the engine")
			}
			work()
			users.Add(-1)
		}
		ctx, cancel := context.WithCancel(t.Context())
		analyse := func(tab int) {
			_ = turns.Repeat(ctx, func(ctx context.Context) bool {
				start := time.Now()
				steps.Add(1)
				use(func() { <-ctx.Done() })
				thought[tab].Add(int64(time.Since(start)))
				return true // but it was interrupted
			})
		}
		go analyse(0)
		if time.Sleep(time.Minute + slice/2); steps.Load() != 1 {
			t.Errorf("a tab on its own took %d steps", steps.Load())
		}
		go analyse(1)
		time.Sleep(time.Minute)
		asked := time.Now()
		_ = turns.Do(ctx, func(pause func()) {
			go turns.Do(ctx, func(func()) { use(func() { time.Sleep(time.Hour) }) })
			use(synctest.Wait)
			if waited := time.Since(asked); waited != 0 {
				t.Errorf("a move waited for %v", waited)
			} else if pause(); time.Since(asked) != time.Hour {
				t.Errorf("a pause took %v", time.Since(asked))
			}
		})
		if second := time.Duration(thought[1].Load()); second < 29*time.Second || second > 31*time.Second {
			t.Errorf("the second tab had %v of a minute", second)
		}
		cancel()
		time.Sleep(slice)
	})
}
