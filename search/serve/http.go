package serve

// This is the little of HTTP/1.1 that a browser on the same machine needs: one request to a
// connection. Linking net/http would give the tournament agent 32 MB of zeroed data, which counts
// against ulimit, and a slower start for every move.

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"strconv"
	"strings"
	"time"
)

const maxHeaderBytes = 64 << 10

// exchange is a request, and its response.
type exchange struct {
	conn         net.Conn
	method, path string
	header       textproto.MIMEHeader
	length       int64 // of the body
	rest         io.Reader
	begun        bool // the response
	err          error
}

// refusal is an error with a status of HTTP's.
type refusal struct{ status, reason string }

func (r refusal) Error() string { return r.reason }

const badRequest, forbidden = "400 Bad Request", "403 Forbidden"

// readHead reads all but the body.
func (x *exchange) readHead() (err error) {
	_ = x.conn.SetReadDeadline(time.Now().Add(patience))
	limited := &io.LimitedReader{R: x.conn, N: maxHeaderBytes}
	buffered := bufio.NewReader(limited)
	lines := textproto.NewReader(buffered)
	first, err := lines.ReadLine()
	if err != nil {
		x.err = err // browsers open spare connections, which must close without an answer
		return err
	}
	words := strings.Split(first, " ")
	if len(words) != 3 || !strings.HasPrefix(words[2], "HTTP/1.") {
		return refusal{badRequest, "this is not HTTP"}
	} else if x.header, err = lines.ReadMIMEHeader(); err != nil {
		return refusal{badRequest, fmt.Sprintf("the header is damaged, or larger than %d KB", maxHeaderBytes>>10)}
	}
	x.method, x.rest, limited.N = words[0], buffered, MaxRequestBytes
	if x.path, _, _ = strings.Cut(words[1], "?"); x.method != "POST" {
		return nil
	} else if x.length, err = strconv.ParseInt(x.header.Get("Content-Length"), 10, 64); err != nil || x.length < 0 {
		return refusal{"411 Length Required", "the request needs a Content-Length"}
	} else if x.length > MaxRequestBytes {
		return refusal{"413 Content Too Large", fmt.Sprintf("the request is larger than %d MB", MaxRequestBytes>>20)}
	}
	return nil
}

func (x *exchange) readBody() ([]byte, error) {
	body := make([]byte, x.length)
	_, err := io.ReadFull(x.rest, body)
	return body, err
}

// awaitClose returns once the browser has closed the connection, or at its deadline.
func (x *exchange) awaitClose() { _, _ = io.Copy(io.Discard, x.conn) }

const commonHeader = "Connection: close\r\nTransfer-Encoding: chunked\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n" +
	"Cross-Origin-Resource-Policy: same-origin\r\n" +
	"Content-Security-Policy: default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"

// write sends a part of the response. The status and the kind are those of the first.
func (x *exchange) write(status, kind, text string) {
	if !x.begun {
		x.begun = true
		x.put("HTTP/1.1 " + status + "\r\nContent-Type: " + kind + "; charset=utf-8\r\n" + commonHeader + "\r\n")
	}
	if text != "" {
		x.put(fmt.Sprintf("%x\r\n%s\r\n", len(text), text))
	}
}

// end tells the browser that the response is whole.
func (x *exchange) end() {
	x.write("200 OK", "text/plain", "")
	x.put("0\r\n\r\n")
}

func (x *exchange) put(text string) {
	if x.err == nil {
		_ = x.conn.SetWriteDeadline(time.Now().Add(patience)) // a page that has stopped reading must not hold the engine
		_, x.err = io.WriteString(x.conn, text)
	}
}
