// Package htp serves the Hex Text Protocol, the dialect of GTP 2 that HexGui speaks.
package htp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// maxLineBytes is the longest command.
const maxLineBytes = 64 << 10

// Server answers one controller.
type Server struct {
	Engine    *engine.Engine
	Version   string
	MoveTime  time.Duration // the most for one move; a controller's clock can lower it
	AllowSwap bool          // lets genmove swap
	Playouts  uint64        // if not 0, the most for one move or analysis
	// Load and Save read and write the files of loadsgf and savesgf.
	Load func(path string) (string, error)
	Save func(path, text string) error

	game     *record.Game
	clocks   [2]clock
	thinking <-chan struct{} // closes when the last genmove has let go of the engine
}

// request is a line, with a context that "# interrupt" ends.
type request struct {
	ctx  context.Context
	line string
	err  error
}

// maxQueued is how many commands are read ahead in search of an interrupt.
const maxQueued = 4096

// Serve answers commands until quit or the end of in, or until out is a pipe that
// nobody reads any more. It may leave a read of in waiting.
func (s *Server) Serve(in io.Reader, out io.Writer) error {
	s.game = record.NewGame(rules.NewPosition(rules.Square(11)))
	requests := make(chan request, maxQueued)
	session, end := context.WithCancel(context.Background())
	defer func() {
		end()
		await(s.thinking)
	}()
	go read(session, in, requests)
	go watchReader(session, out, end)
	for {
		var r request
		more := false
		select {
		case r, more = <-requests:
		case <-session.Done():
		}
		if !more {
			return nil
		}
		words := strings.Fields(r.line)
		id := ""
		if len(words) > 0 && strings.Trim(words[0], "0123456789") == "" {
			id, words = words[0], words[1:]
		}
		reply, err := "", r.err
		if err == nil {
			reply, err = s.obey(r.ctx, words)
		}
		if session.Err() != nil {
			return nil
		}
		status := "="
		if err != nil {
			status, reply = "?", err.Error()
		}
		// A blank line ends a reply, so none may be inside one.
		if _, err := fmt.Fprintf(out, "%s%s %s\n\n", status, id, strings.ReplaceAll(strings.TrimRight(reply, "\n"), "\n\n", "\n")); err != nil {
			return err
		}
		if err == nil && strings.EqualFold(words[0], "quit") {
			return nil
		}
	}
}

// batch is the commands between two interrupts.
type batch struct {
	ctx       context.Context
	interrupt context.CancelFunc
}

func newBatch(session context.Context) (b batch) {
	b.ctx, b.interrupt = context.WithCancel(session)
	return b
}

// read queues the commands. An interrupt stops those that were sent before it.
func read(session context.Context, in io.Reader, requests chan<- request) {
	defer close(requests)
	reader := bufio.NewReaderSize(in, maxLineBytes)
	current := newBatch(session)
	for {
		data, tooLong, err := reader.ReadLine()
		if err != nil {
			return // the commands that are left still get their time
		}
		line, comment, _ := strings.Cut(string(data), "#")
		line = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' {
				return -1
			}
			return r
		}, line)
		switch {
		case tooLong:
			for more := true; more; {
				_, more, _ = reader.ReadLine()
			}
			requests <- request{line: line, err: fmt.Errorf("the command is longer than %d bytes", maxLineBytes)}
		case strings.TrimSpace(line) != "":
			requests <- request{ctx: current.ctx, line: line}
		case strings.TrimSpace(comment) == "interrupt":
			current.interrupt()
			current = newBatch(session)
		}
	}
}

func (s *Server) obey(ctx context.Context, words []string) (string, error) {
	if len(words) == 0 {
		return "", errors.New("a command must follow the id")
	}
	c, known := commands()[strings.ToLower(words[0])]
	if !known {
		return "", errors.New("unknown command")
	}
	if args := words[1:]; len(args) < c.least || len(args) > c.most {
		return "", fmt.Errorf("syntax error: write %s", strings.TrimSpace(words[0]+" "+c.usage))
	}
	return c.run(s, ctx, words[1:])
}

type command struct {
	usage       string
	least, most int // arguments
	run         func(s *Server, ctx context.Context, args []string) (string, error)
}
