// Package serve puts an engine behind a page in the browser of the same machine. It knows no
// game, keeps nothing between calls, and opens no file.
package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"net/url"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/net/netutil"
)

// The limits on what pages may ask.
const (
	MaxRequestBytes = 6 << 20 // a file of 4 MB, in base64
	MaxCalls        = 16      // at once
	maxConnections  = 128
	patience        = 10 * time.Second
)

// Call answers a request with any number of JSON values, one to a line. Its context ends when
// the page stops listening. An error is for the player to read.
type Call func(ctx context.Context, request []byte, send func(any)) error

// Takes makes a Call of a function whose request is a JSON object.
func Takes[Request any](answer func(context.Context, Request, func(any)) error) Call {
	return func(ctx context.Context, body []byte, send func(any)) error {
		var request Request
		if err := json.Unmarshal(body, &request); err != nil {
			return fmt.Errorf("the request cannot be read: %w", err)
		}
		return answer(ctx, request, send)
	}
}

// Site is one page, and the calls that it makes as POST /api/NAME.
type Site struct {
	Page, Style, Script string
	Calls               map[string]Call

	running chan struct{} // holds one for each call
}

// Listen takes a port of the loopback address, or any free one for 0.
func Listen(port int) (net.Listener, error) {
	return net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
}

// Serve answers until ctx ends.
func (s Site) Serve(ctx context.Context, listener net.Listener) error {
	s.running, listener = make(chan struct{}, MaxCalls), netutil.LimitListener(listener, maxConnections)
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	for {
		conn, err := listener.Accept()
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		go s.serve(ctx, &exchange{conn: conn})
	}
}

func (s *Site) serve(ctx context.Context, x *exchange) {
	defer x.conn.Close()
	err, refused := s.answer(ctx, x), refusal{status: badRequest}
	switch errors.As(err, &refused); {
	case ctx.Err() != nil:
		return // the page sees that the answer is cut short, and asks again
	case err != nil && x.begun:
		x.send(map[string]string{"error": err.Error()})
	case err != nil:
		x.write(refused.status, "text/plain", err.Error()+"\n")
	}
	if x.end(); x.err == nil {
		_ = x.conn.SetReadDeadline(time.Now().Add(patience))
		x.awaitClose() // closing on an unread request would lose the response
	}
}

func (s *Site) answer(ctx context.Context, x *exchange) error {
	if err := x.readHead(); err != nil {
		return err
	}
	// Any site can point a name of its own at this machine, and so pass for the same origin.
	host := x.header.Get("Host")
	if name := (&url.URL{Host: host}).Hostname(); name != "127.0.0.1" && name != "localhost" {
		return refusal{forbidden, "only 127.0.0.1 and localhost are served"}
	}
	files := map[string][2]string{"/": {"text/html", s.Page}, "/page.css": {"text/css", s.Style}, "/page.js": {"text/javascript", s.Script}}
	if file, found := files[x.path]; found && x.method == "GET" {
		x.write("200 OK", file[0], file[1])
		return nil
	}
	name, isCall := strings.CutPrefix(x.path, "/api/")
	if !isCall || s.Calls[name] == nil || x.method != "POST" {
		return refusal{"404 Not Found", "there is no such page"}
	}
	if origin, site := x.header.Get("Origin"), x.header.Get("Sec-Fetch-Site"); origin != "" && origin != "http://"+host || site != "" && site != "same-origin" {
		return refusal{forbidden, "only the board's own page may call the engine"}
	}
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
		return x.run(ctx, s.Calls[name])
	default:
		return refusal{"429 Too Many Requests", fmt.Sprintf("the engine already has %d requests; close some tabs", MaxCalls)}
	}
}

func (x *exchange) run(ctx context.Context, call Call) (err error) {
	body, err := x.readBody()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	_ = x.conn.SetReadDeadline(time.Time{})
	go func() {
		defer cancel()
		x.awaitClose()
	}()
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("%s failed: %v\n%s", x.path, cause, debug.Stack())
			err = refusal{"500 Internal Server Error", "the engine failed; the terminal has the cause"}
		}
	}()
	return call(ctx, body, func(value any) {
		if x.send(value); x.err != nil {
			cancel()
		}
	})
}

func (x *exchange) send(value any) {
	line, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	x.write("200 OK", "application/x-ndjson", string(line)+"\n")
}
