// Package tournament speaks the Hex tournament's protocol, in which the agent
// is started once per move and reads one request from standard input.
package tournament

import (
	"errors"
	"fmt"
	"io"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/narrow"
	"bitply/hex/internal/request"
	"bitply/hex/rules"
)

// Request asks for the tagline, or for a move.
type Request struct {
	Tagline    bool // if set, the other fields are unused
	StateFile  string
	MoveNumber int
	Position   hex.Position
	Banned     bitboard.Set128 // empty cells that this move may not take
}

// String returns the request as a driver writes it.
func (r Request) String() string {
	return request.Request{Tagline: r.Tagline, StateFile: r.StateFile, MoveNumber: r.MoveNumber, Position: r.Position.Rules(), Banned: narrow.Cells(r.Banned)}.String()
}

// RequestError says where and why a request cannot be understood.
type RequestError struct {
	Line  int
	Cause string
	short bool // more input could still mend it
}

func (e *RequestError) Error() string { return (&request.Error{Line: e.Line, Cause: e.Cause}).Error() }

func init() {
	request.Public = func(e *request.Error) error { return &RequestError{e.Line, e.Cause, e.Short} }
}

// ParseRequest reads a request. Line ends, indentation, blank lines and letter
// case do not matter, and what follows the last row is ignored. Its error is a
// [*RequestError].
func ParseRequest(text string) (Request, error) {
	r, err := request.Parse(text, narrow.NewSize)
	p, _ := narrow.Position(r.Position) // a tagline's is the zero one
	return Request{r.Tagline, r.StateFile, r.MoveNumber, p, narrow.Set(r.Banned)}, err
}

// ParseAnswer reads an agent's answer, "x y" counted from 1.
func ParseAnswer(line string, size hex.Size) (hex.Cell, error) {
	cell, err := request.ParseAnswer(line, narrow.Size(size))
	return narrow.Cell(cell), err
}

// FirstMoveBan returns the centre if the move is player 1's at move number 1.
func FirstMoveBan(p hex.Position, moveNumber int) bitboard.Set128 {
	return narrow.Set(request.FirstMoveBan(p.Rules(), moveNumber))
}

const maxRequestBytes, chunkBytes = request.MaxBytes, 16 << 10

// lastLook is the wait for input that may have arrived while the process was stalled.
const lastLook = 20 * time.Millisecond

// readRequest returns as soon as the text so far is a whole request, since
// neither the end of input nor a last newline is promised.
func readRequest(in io.Reader, patience time.Duration) (request.Request, error) {
	type chunk struct {
		text string
		err  error
	}
	chunks := make(chan chunk, 1)
	giveUp := time.Now().Add(patience)
	lastLooks := maxRequestBytes/chunkBytes + 2 // enough for all that can be waiting
	for text := ""; ; {
		go func() {
			buffer := make([]byte, chunkBytes)
			n, err := in.Read(buffer)
			chunks <- chunk{string(buffer[:n]), err}
		}()
		c, arrived := within(chunks, time.Until(giveUp))
		if !arrived && lastLooks > 0 {
			c, arrived = within(chunks, lastLook)
			lastLooks--
		}
		if !arrived {
			c.err = io.EOF
		}
		text += c.text
		r, err := request.Parse(text[:min(len(text), maxRequestBytes)], rules.NewSize)
		bad, _ := errors.AsType[*RequestError](err)
		switch {
		case bad == nil || !bad.short:
			return r, err
		case len(text) > maxRequestBytes:
			return request.Request{}, &RequestError{Line: bad.Line, Cause: fmt.Sprintf("the request is longer than %d bytes", maxRequestBytes)}
		case c.err == io.EOF:
			return r, err
		case c.err != nil:
			return request.Request{}, &RequestError{Line: bad.Line, Cause: "the request cannot be read: " + c.err.Error()}
		}
	}
}

// within waits for a value, and reports whether one came.
func within[T any](values <-chan T, patience time.Duration) (value T, arrived bool) {
	select {
	case value = <-values:
		return value, true
	case <-time.After(patience):
		return value, false
	}
}
