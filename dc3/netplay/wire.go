// Package netplay speaks the protocol of the course's game server: a client for
// the engine, and a compatible server.
package netplay

import (
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"bitply/dc3"
)

// MaxLineBytes is the longest line that either end accepts.
const MaxLineBytes = 1024

// writeLimit is how long a peer that does not read can hold up its own game.
const writeLimit = 2 * time.Second

// These begin the lines that our server adds to the course's protocol.
const gameOver, refused = "Game over: ", "Refused: "

var errLongLine = fmt.Errorf("a line is longer than %d bytes", MaxLineBytes)

// Line is a line of text without its ending, and when it arrived.
type Line struct {
	Text    string
	Arrived time.Time
}

// Peer is one end of a connection, read line by line. Lines end with LF, CRLF or
// a bare CR. At most 16 KB are read ahead, so a flood costs little memory.
type Peer struct {
	conn   net.Conn
	lines  chan Line
	gone   chan struct{}
	closed chan struct{}
	err    error // why it has gone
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
	input := &backlog{reads: make(chan string, aheadReads)}
	go p.readAhead(input)
	go func() {
		defer close(p.gone)
		p.err = p.read(input)
	}()
	return p
}

// backlog is the input that has arrived and is not yet split into lines.
type backlog struct {
	reads chan string
	rest  string
	err   error // why reads was closed
}

func (b *backlog) ReadByte() (byte, error) {
	for b.rest == "" {
		var open bool
		if b.rest, open = <-b.reads; !open {
			return 0, b.err
		}
	}
	c := b.rest[0]
	b.rest = b.rest[1:]
	return c, nil
}

// readAhead finds the input's end even behind lines that nobody wants yet.
func (p *Peer) readAhead(input *backlog) {
	defer close(p.ended)
	defer close(input.reads)
	flooded := sync.OnceFunc(func() { close(p.flooded) })
	for buffer := make([]byte, aheadReadBytes); input.err == nil; {
		var n int
		n, input.err = p.conn.Read(buffer)
		if len(input.reads) == aheadReads {
			flooded()
		}
		select {
		case input.reads <- string(buffer[:n]):
		case <-p.closed:
			input.err = net.ErrClosed
		}
	}
}

func (p *Peer) read(reader io.ByteReader) error {
	var line []byte
	for previous := byte(0); ; {
		c, err := reader.ReadByte()
		switch {
		case err != nil && len(line) == 0:
			return err
		case err == nil && c == '\n' && previous == '\r':
		case err != nil || c == '\n' || c == '\r':
			select {
			case p.lines <- Line{string(line), time.Now()}:
			case <-p.closed:
				return net.ErrClosed
			}
			line = line[:0]
		case len(line) == MaxLineBytes:
			return errLongLine
		default:
			line = append(line, c)
		}
		previous = c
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
