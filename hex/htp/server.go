// Package htp serves the Hex Text Protocol, the dialect of GTP 2 that HexGui speaks.
package htp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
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
	Ponder    bool          // thinks on after genmove, until the next command
	Spelling  Spelling      // of the cells in kata-analyze and lz-analyze
	// Log, if set, gets the causes of the errors whose words GTP fixes.
	Log io.Writer
	// Load and Save read and write the files of loadsgf and savesgf.
	Load func(path string) (string, error)
	Save func(path, text string) error

	game     *record.Game
	clocks   [2]clock
	thinking <-chan struct{} // closes when the last genmove, or pondering, has let go of the engine
	mohex    mohexParameters
	// benzene says that the controller has turned the swap rule on as Benzene's do.
	benzene bool
	// openSwap is the number of a swap-pieces whose meaning the next move will show, or 0.
	openSwap  int
	rootNoise float64        // analysisWideRootNoise
	heard     Spelling       // what the controller's commands suggest
	ponderOn  rules.Position // the position after the last genmove
	watch     *watch         // the analysis that the last command asked for
}

// request is a line, with a context that "# interrupt" ends.
type request struct {
	ctx  context.Context
	idle context.Context // ends at the next line, whatever it is, or at the end of the input
	line string
	err  error
}

// standardError has the words that GTP fixes, which a strict controller compares whole.
type standardError struct {
	words string
	cause error
}

func (e standardError) Error() string { return e.words }

func syntaxError(cause error) error { return fmt.Errorf("syntax error: %w", cause) }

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
		if quit, err := s.answer(session, r, out); quit || err != nil {
			return err
		}
		s.ponder(r.idle)
	}
}

func (s *Server) answer(session context.Context, r request, out io.Writer) (quit bool, err error) {
	id, line := cutWord(r.line)
	if strings.Trim(id, "0123456789") != "" {
		id, line = "", r.line
	}
	reply, refusal := "", r.err
	if refusal == nil {
		reply, refusal = s.obey(r.ctx, line)
	}
	if session.Err() != nil {
		return true, nil
	}
	if w := s.watch; w != nil {
		s.watch = nil
		return false, s.stream(r.idle, w, id, out)
	}
	status := "="
	if refusal != nil {
		status, reply = "?", refusal.Error()
	}
	if standard, is := errors.AsType[standardError](refusal); is && s.Log != nil {
		fmt.Fprintf(s.Log, "%s: %v\n", standard.words, standard.cause)
	}
	// A blank line ends a reply, so none may be inside one. For playhex a pause ends it too, so it is one write.
	_, err = fmt.Fprintf(out, "%s%s %s\n\n", status, id, strings.ReplaceAll(strings.TrimRight(reply, "\n"), "\n\n", "\n"))
	return refusal == nil && strings.EqualFold(strings.TrimSpace(line), "quit"), err
}

func cutWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
		return line[:end], strings.TrimSpace(line[end:])
	}
	return line, ""
}

// span is a stretch of the input.
type span struct {
	ctx context.Context
	end context.CancelFunc
}

func newSpan(session context.Context) (s span) {
	s.ctx, s.end = context.WithCancel(session)
	return s
}

// read queues the commands. An interrupt stops those that were sent before it.
func read(session context.Context, in io.Reader, requests chan<- request) {
	defer close(requests)
	reader := bufio.NewReaderSize(in, maxLineBytes)
	batch, idle := newSpan(session), newSpan(session)
	for {
		data, tooLong, err := reader.ReadLine()
		if idle.end(); err != nil {
			return // the commands that are left still get their time
		}
		idle = newSpan(session)
		// By bytes, since a path need not be UTF-8.
		data = slices.DeleteFunc(data, func(b byte) bool { return b < ' ' && b != '\t' || b == 0x7f })
		line, comment, _ := strings.Cut(string(data), "#")
		switch {
		case tooLong:
			for more := true; more; {
				_, more, _ = reader.ReadLine()
			}
			requests <- request{idle: idle.ctx, line: line, err: fmt.Errorf("the command is longer than %d bytes", maxLineBytes)}
		case strings.TrimSpace(line) != "":
			requests <- request{ctx: batch.ctx, idle: idle.ctx, line: line}
		case strings.TrimSpace(comment) == "interrupt":
			batch.end()
			batch = newSpan(session)
		}
	}
}

func (s *Server) obey(ctx context.Context, line string) (string, error) {
	name, rest := cutWord(line)
	if name == "" {
		return "", errors.New("a command must follow the id")
	}
	c, known := commands()[strings.ToLower(name)]
	if !known {
		return "", errors.New("unknown command")
	}
	args := strings.Fields(rest)
	if strings.HasPrefix(c.usage, "FILE") && rest != "" {
		args = []string{rest} // a path keeps its spaces
	}
	if len(args) < c.least || len(args) > c.most {
		return "", fmt.Errorf("syntax error: write %s", strings.TrimSpace(name+" "+c.usage))
	}
	return c.run(s, ctx, args)
}

type command struct {
	usage       string
	least, most int // arguments
	run         func(s *Server, ctx context.Context, args []string) (string, error)
}
