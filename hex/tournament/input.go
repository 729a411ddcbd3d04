package tournament

import (
	"errors"
	"fmt"
	"io"
	"time"

	"bitply/hex/record"
)

// readRequest returns as soon as the text so far is a whole request, since
// neither the end of input nor a last newline is promised.
func readRequest(in io.Reader, patience time.Duration) (record.Request, error) {
	const chunkBytes = 16 << 10
	// A last look finds input that arrived while the process was stalled. These are enough for all of it.
	lastLook, lastLooks := 20*time.Millisecond, record.MaxRequestBytes/chunkBytes+2
	buffer, giveUp := make([]byte, chunkBytes), time.Now().Add(patience)
	for text := ""; ; {
		reading := start(func() ([]byte, error) {
			n, err := in.Read(buffer)
			return buffer[:n], err
		})
		c, arrived := within(reading, time.Until(giveUp))
		if !arrived && lastLooks > 0 {
			c, arrived = within(reading, lastLook)
			lastLooks--
		}
		text += string(c.data)
		r, err := record.ParseRequest(text[:min(len(text), record.MaxRequestBytes)])
		switch bad, isBad := errors.AsType[*record.RequestError](err); {
		case !isBad || !bad.Short:
		case len(text) > record.MaxRequestBytes:
			bad.Cause = fmt.Sprintf("the request is longer than %d bytes", record.MaxRequestBytes)
		case arrived && c.err == nil:
			continue
		case arrived && c.err != io.EOF:
			bad.Cause = "the request cannot be read: " + c.err.Error()
		}
		return r, err
	}
}

// chunk is what a read gave.
type chunk struct {
	data []byte
	err  error
}

// start reads in the background, since a read may never end.
func start(read func() ([]byte, error)) <-chan chunk {
	reading := make(chan chunk, 1)
	go func() {
		data, err := read()
		reading <- chunk{data, err}
	}()
	return reading
}

func within(reading <-chan chunk, patience time.Duration) (c chunk, arrived bool) {
	select {
	case c = <-reading:
		return c, true
	case <-time.After(patience):
		return c, false
	}
}
