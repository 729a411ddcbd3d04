// Package netplay speaks the protocol of the course's game server: a client for
// the engine, and a compatible server.
package netplay

import (
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"bitply/dc3"
)

// MaxLineBytes is the longest line that either end accepts.
const MaxLineBytes = 1024

// writeLimit is how long a peer that does not read can hold up its own game.
const writeLimit = 2 * time.Second

// These begin the lines that our server adds to the course's protocol.
const gameOver, refused = "Game over: ", "Refused: "

var longLine = fmt.Sprintf("a line is longer than %d bytes", MaxLineBytes)

// Line is a line of text without its ending, and when it arrived.
type Line struct {
	Text    string
	Arrived time.Time
}

// Peer is one end of a connection, read line by line. Lines end with LF, CRLF or
// a bare CR. At most 16 KB are read ahead, so a flood costs little memory.
type Peer struct {
	conn         net.Conn
	lines        chan Line
	gone, closed chan struct{}
	tooLong      atomic.Bool // it has gone because of a long line
	// These two are closed while lines may still wait to be delivered.
	ended   chan struct{} // the input has ended
	flooded chan struct{} // reading ahead has met its limit
}

const aheadReads, aheadReadBytes = 128, 128

// NewPeer starts reading from conn, until Close.
func NewPeer(conn net.Conn) *Peer {
	p := &Peer{
		conn: conn, lines: make(chan Line), gone: make(chan struct{}), closed: make(chan struct{}),
		ended: make(chan struct{}), flooded: make(chan struct{}),
	}
	reads := make(chan string, aheadReads)
	go p.readAhead(reads)
	go p.splitLines(reads)
	return p
}

// readAhead finds the input's end even behind lines that nobody wants yet.
func (p *Peer) readAhead(reads chan<- string) {
	defer close(p.ended)
	defer close(reads)
	flooded := sync.OnceFunc(func() { close(p.flooded) })
	for buffer := make([]byte, aheadReadBytes); ; {
		n, err := p.conn.Read(buffer)
		if len(reads) == aheadReads {
			flooded()
		}
		if !deliver(p, reads, string(buffer[:n])) || err != nil {
			return
		}
	}
}

func (p *Peer) splitLines(reads <-chan string) {
	defer close(p.gone)
	var line []byte
	var previous byte
	for read := range reads {
		for _, c := range []byte(read) {
			switch {
			case c == '\n' && previous == '\r':
			case c == '\n' || c == '\r':
				deliver(p, p.lines, Line{string(line), time.Now()})
				line = line[:0]
			case len(line) == MaxLineBytes:
				p.tooLong.Store(true)
				return
			default:
				line = append(line, c)
			}
			previous = c
		}
	}
	if len(line) > 0 {
		deliver(p, p.lines, Line{string(line), time.Now()})
	}
}

// deliver sends a value, unless the Peer is closed first.
func deliver[T any](p *Peer, channel chan<- T, value T) bool {
	select {
	case channel <- value:
		return true
	case <-p.closed:
		return false
	}
}

// Lines delivers the lines.
func (p *Peer) Lines() <-chan Line { return p.lines }

// Gone is closed after the last line has been delivered.
func (p *Peer) Gone() <-chan struct{} { return p.gone }

// Send writes one line.
func (p *Peer) Send(line string) error {
	err := p.conn.SetWriteDeadline(time.Now().Add(writeLimit))
	if err == nil {
		_, err = io.WriteString(p.conn, line+"\n")
	}
	return err
}

func (p *Peer) refuse(cause error) error { return p.Send(refused + cause.Error() + ".") }

// Close ends the connection and its reader. Call it once.
func (p *Peer) Close() {
	close(p.closed)
	p.conn.Close()
	<-p.gone
	<-p.ended
}

// MoveIn returns the move that a line starts with. Like the course's server, it
// looks at three characters only, and knows nothing of the board.
func MoveIn(line string) (dc3.Move, error) {
	if len(line) >= 3 {
		move, err := dc3.ParseMove(line[:3])
		if err == nil && move.String() == line[:3] && min(move.Column, move.Row) >= 1 && max(move.Column, move.Row) <= 7 {
			return move, nil
		}
	}
	return dc3.Move{}, errors.New("a move is a column and a row, from 1 to 7, and one of N, S, E, W")
}
