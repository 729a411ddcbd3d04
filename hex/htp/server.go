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
	"bitply/hex/rules"
)

const (
	maxLineBytes = 64 << 10 // the longest command
	maxQueued    = 4096     // how many commands are read ahead in search of an interrupt
)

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

	board
	parameters
	heard    Spelling        // what the controller's commands suggest
	ponderOn rules.Position  // the position after the last genmove
	thinking <-chan struct{} // closes when the last search in the background has let go of the engine
}

// Serve answers commands until quit or the end of in, or until out is a pipe that
// nobody reads any more. It may leave a read of in waiting.
func (s *Server) Serve(in io.Reader, out io.Writer) error {
	s.newGame(rules.NewPosition(rules.Square(11)))
	calls := make(chan *call, maxQueued)
	session, end := context.WithCancel(context.Background())
	defer s.idleEngine()
	defer end()
	go s.read(session, in, calls)
	go watchReader(session, out, end)
	for {
		var c *call
		select {
		case c = <-calls:
		case <-session.Done():
		}
		if c == nil {
			return nil
		}
		reply, refusal := c.obey()
		if session.Err() != nil {
			return nil
		} else if err := c.answer(out, reply, refusal); err != nil || c.quits {
			return err
		}
		s.ponder(c.idle)
	}
}

// read queues the commands. An interrupt stops those that were sent before it.
func (s *Server) read(session context.Context, in io.Reader, calls chan<- *call) {
	defer close(calls)
	reader := bufio.NewReaderSize(in, maxLineBytes)
	span := func() (context.Context, func()) { return context.WithCancel(session) }
	batch, interrupt := span() // it outlives the input, so the commands that are left get their time
	for data, more, err := reader.ReadLine(); err == nil; {
		// By bytes, since a path need not be UTF-8.
		data = slices.DeleteFunc(data, func(b byte) bool { return b < ' ' && b != '\t' || b == 0x7f })
		line, comment, _ := strings.Cut(string(data), "#")
		idle, endIdle := span()
		c := &call{Server: s, ctx: batch, idle: idle, line: line, tooLong: more}
		for more {
			_, more, _ = reader.ReadLine()
		}
		if c.tooLong || strings.TrimSpace(line) != "" {
			calls <- c
		} else if strings.TrimSpace(comment) == "interrupt" {
			interrupt()
			batch, interrupt = span()
		}
		data, more, err = reader.ReadLine()
		endIdle()
	}
}

// call is one command of the controller's.
type call struct {
	*Server
	ctx     context.Context // ends at "# interrupt"
	idle    context.Context // ends at the next line, whatever it is, or at the end of the input
	line    string
	tooLong bool

	id      string
	args    []string
	p       rules.Position // with any COLOUR argument to move
	numbers [3]float64     // by argument, the times and counts
	watch   *watch         // the live analysis that it asks for
	quits   bool
}

func (c *call) obey() (string, error) {
	name, rest := cutWord(c.line)
	if strings.Trim(name, "0123456789") == "" {
		c.id = name
		name, rest = cutWord(rest)
	}
	command, known := commands()[strings.ToLower(name)]
	switch {
	case c.tooLong:
		return "", fmt.Errorf("the command is longer than %d bytes", maxLineBytes)
	case name == "":
		return "", errors.New("a command must follow the id")
	case !known:
		return "", errors.New("unknown command")
	}
	if err := c.parse(name, command.usage, rest); err != nil {
		return "", syntaxError(err)
	}
	return command.run(c)
}

// parse checks the arguments against a usage, which gives their number, and says which are colours and numbers.
func (c *call) parse(name, usage, text string) (err error) {
	c.args, c.p = strings.Fields(text), c.game.Position()
	if strings.HasPrefix(usage, "FILE") && text != "" {
		c.args = []string{text} // a path keeps its spaces
	}
	words := strings.Fields(usage)
	if required, _, _ := strings.Cut(usage, "["); strings.Contains(usage, "...") {
		return nil
	} else if len(c.args) < len(strings.Fields(required)) || len(c.args) > len(words) {
		return errors.New(strings.TrimSpace("write " + name + " " + usage))
	}
	for i := 0; i < len(c.args) && err == nil; i++ {
		switch strings.Trim(words[i], "[]") {
		case "COLOUR":
			var player rules.Player
			player, err = rules.ParsePlayer(c.args[i])
			c.p = c.positionFor(player)
		case "MAIN_TIME", "PERIOD_TIME", "PERIOD_STONES", "SECONDS", "STONES":
			c.numbers[i], err = number(c.args[i], 0, 1e9)
		}
	}
	return err
}

func cutWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	end := strings.IndexFunc(line+" ", unicode.IsSpace)
	return line[:end], strings.TrimSpace(line[end:])
}

func (c *call) answer(out io.Writer, reply string, refusal error) error {
	status := "="
	if refusal != nil {
		status, reply = "?", refusal.Error()
	} else if c.watch != nil {
		return c.stream(out)
	}
	// A blank line ends a reply, so none may be inside one. For playhex a pause ends it too, so it is one write.
	_, err := fmt.Fprintf(out, "%s%s %s\n\n", status, c.id, strings.ReplaceAll(strings.TrimRight(reply, "\n"), "\n\n", "\n"))
	return err
}

// refuse returns just the words that GTP fixes, which a strict controller compares whole, and logs the cause.
func (s *Server) refuse(words string, cause error) error {
	if s.Log != nil {
		fmt.Fprintf(s.Log, "%s: %v\n", words, cause)
	}
	return errors.New(words)
}

// syntaxError leaves nil alone.
func syntaxError(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("syntax error: %w", cause)
}
