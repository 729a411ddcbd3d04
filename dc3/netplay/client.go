package netplay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"
	"unicode"

	"bitply/dc3"
	"bitply/dc3/engine"
)

// Client plays one game through a server. The server checks nothing, so the
// client keeps the board, checks the opponent's moves and detects the end.
type Client struct {
	Engine *engine.Engine
	Board  dc3.Board
	GameID string
	Color  dc3.Color
	// Limits.Time counts from the arrival of the opponent's move.
	Limits engine.Limits
	// Pause is the least time before each move, within Limits.Time. An instant
	// move can kill a game on the course's server, or confuse the opponent.
	Pause time.Duration
	// StopAtDraw ends the game at a threefold repetition. Otherwise play goes on,
	// since a judge calls draws and silence loses.
	StopAtDraw bool
	// Out receives the moves, the boards and the result.
	Out io.Writer
}

// CheckGameID returns why an id cannot be sent in a hello, or nil.
func CheckGameID(id string) error {
	if id == "" || len(id) > MaxLineBytes/2 || strings.ContainsFunc(id, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return fmt.Errorf("the game id must be one word of at most %d bytes, not %.40q", MaxLineBytes/2, id)
	}
	return nil
}

// sendMargin is kept back from the thinking time, to stop the search and send.
const sendMargin = 15 * time.Millisecond

// Play plays over conn, and closes it. It returns the game so far and, unless
// that reached a result by the rules, one sentence on what broke it.
func (c Client) Play(ctx context.Context, conn net.Conn) (*dc3.Game, error) {
	s := &session{Client: c, peer: NewPeer(conn), game: dc3.NewGame(c.Board.Start()), hello: c.GameID + " " + c.Color.String()}
	s.current = s.game.Clone()
	defer s.peer.Close()
	err := s.play(ctx)
	if err == nil {
		return s.game, nil
	}
	if s.unconfirmed() {
		s.game.Undo() // the server never took that move
	}
	if !s.drawn {
		return s.game, err
	}
	// A referee or a judge ends a drawn game in one of these ways.
	if !errors.Is(err, errClosed) && !errors.Is(err, errCalled) {
		fmt.Fprintf(c.Out, "Play has stopped: %v.\n", err)
	}
	fmt.Fprintf(c.Out, "Game over: %v.\n", dc3.Outcome{Ending: dc3.Repetition})
	return s.game, nil
}

type session struct {
	Client
	peer  *Peer
	hello string
	game  *dc3.Game
	// current is the game since the last repetition that the judge let pass:
	// the engine must not count on a draw that is not being called.
	current *dc3.Game
	drawn   bool
	echo    dc3.Move // our last move, until the server has echoed it
	// heard holds the opponent's moves that are not yet played. They may come before they are due.
	heard []heardMove
	// turnStarted is when the game started, or the opponent's last move arrived.
	turnStarted time.Time
}

type heardMove struct {
	move    dc3.Move
	arrived time.Time
}

func (s *session) play(ctx context.Context) error {
	s.Engine.Prepare(s.Board)
	if err := s.join(ctx); err != nil {
		return err
	}
	fmt.Fprintf(s.Out, "Game %q has started; playing %v.\n%v", s.GameID, s.Color, s.game.Position())
	for !s.game.Position().Outcome().Over() && !(s.drawn && s.StopAtDraw) {
		turn := s.theirTurn
		if s.game.Position().Turn() == s.Color {
			turn = s.ourTurn
		}
		if err := turn(ctx); err != nil {
			return err
		}
	}
	// The connection stays open until the server has relayed our last move.
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for s.unconfirmed() && s.listen(ctx, nil) == nil {
	}
	fmt.Fprintf(s.Out, "Game over: %v.\n", s.game.Outcome())
	return nil
}

// join says hello, and returns once the game has started.
func (s *session) join(ctx context.Context) error {
	if err := s.peer.Send(s.hello); err != nil {
		return fmt.Errorf("the connection closed before the game started: %w", err)
	}
	fmt.Fprintln(s.Out, "Waiting for an opponent.")
	for {
		select {
		case <-ctx.Done():
			return errInterrupted
		case <-s.peer.Gone():
			return errors.New("the connection closed before the game started")
		case line := <-s.peer.Lines():
			// White's first move can overtake black's hello.
			if _, err := MoveIn(line.Text); s.isHello(line) || err == nil && s.Color == dc3.Black {
				s.turnStarted = line.Arrived
				return s.hear(line)
			}
			if strings.TrimSpace(line.Text) != "" {
				return fmt.Errorf("the server did not start the game: it said %.200q", line.Text)
			}
		}
	}
}

var (
	errInterrupted = errors.New("the game was interrupted")
	errClosed      = errors.New("the connection closed")
	errDone        = errors.New("the search is done")
	errCalled      = errors.New("the server ended the game")
)

// unconfirmed reports whether the last move is ours, and the server has yet to echo it.
func (s *session) unconfirmed() bool {
	return s.echo != (dc3.Move{}) && s.game.Position().Turn() != s.Color
}

// due returns whose move the server is waiting for.
func (s *session) due() dc3.Color {
	if s.unconfirmed() {
		return s.Color
	}
	return s.game.Position().Turn()
}

func (s *session) closed() error {
	return fmt.Errorf("%w on %v's turn, before the game had ended", errClosed, s.due())
}

// otherBoard is where the others may be playing. No first move is legal on both.
func (s *session) otherBoard() dc3.Board { return dc3.Small + dc3.Large - s.Board }

func (s *session) isHello(line Line) bool {
	return strings.EqualFold(strings.TrimSpace(line.Text), s.hello)
}

// listen handles the server's next line, unless done is closed first.
func (s *session) listen(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return errDone
	case <-ctx.Done():
		return errInterrupted
	case <-s.peer.Gone():
		if s.peer.tooLong.Load() {
			return errors.New("the server broke the protocol: " + longLine)
		}
		return s.closed()
	case line := <-s.peer.Lines():
		return s.hear(line)
	}
}

// maxEarly bounds the moves that an opponent may send ahead of its turn.
const maxEarly = 100

func (s *session) hear(line Line) error {
	move, err := MoveIn(strings.ToUpper(line.Text))
	switch {
	case s.isHello(line) || strings.TrimSpace(line.Text) == "":
	case strings.HasPrefix(line.Text, "Timeout"):
		return fmt.Errorf("the server called a time-out on %v's turn", s.due())
	case strings.HasPrefix(line.Text, gameOver):
		return fmt.Errorf("%w: it said %.200q", errCalled, line.Text)
	case strings.HasPrefix(line.Text, refused) && s.unconfirmed():
		if s.game.Plies() > 2 {
			return fmt.Errorf("the server refused our move %v: it said %.200q", s.echo, line.Text)
		}
		return fmt.Errorf("the server refused our first move, %v, so its board is not %v; try -board %v", s.echo, s.Board, s.otherBoard())
	case err != nil:
		fmt.Fprintf(s.Out, "The server says %.200q.\n", line.Text)
	case move == s.echo: // never the opponent's: our move has just emptied that square
		s.echo = dc3.Move{}
	case len(s.heard) == maxEarly:
		return errors.New("the opponent keeps moving out of turn")
	default:
		s.heard = append(s.heard, heardMove{move, line.Arrived})
	}
	return nil
}

// inBackground starts work. Stop cancels it, and waits until it is done.
func inBackground(ctx context.Context, work func(context.Context)) (done chan struct{}, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done = make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	return done, func() { cancel(); <-done }
}

func (s *session) ourTurn(ctx context.Context) (err error) {
	started := s.turnStarted
	limits, pause := s.Limits, s.Pause
	if limits.Time > 0 {
		allowed := limits.Time - min(sendMargin, limits.Time/4)
		limits.Time, pause = max(allowed-time.Since(started), 1), min(pause, allowed)
	}
	if len(s.game.Position().AppendMoves(nil)) == 1 {
		limits.Depth = 1
	}
	var r engine.Result
	var short string
	done, stop := inBackground(ctx, func(ctx context.Context) {
		began := time.Now()
		r = s.Engine.Search(ctx, s.current, limits)
		if r.Depth < limits.Depth && !r.Exact && !r.FromTablebase && limits.Time > 0 && time.Since(began) >= limits.Time {
			short = fmt.Sprintf("; time ran out at depth %d of %d", r.Depth, limits.Depth)
		}
		select {
		case <-time.After(pause - time.Since(started)):
		case <-ctx.Done():
		}
	})
	for err == nil {
		err = s.listen(ctx, done)
	}
	if stop(); err != errDone {
		return err
	}
	if err := s.peer.Send(r.Move.String()); err != nil {
		return s.closed()
	}
	s.echo = r.Move
	return s.record(r.Move, fmt.Sprintf(" (%v; %.2f s%s)", r.Verdict, time.Since(started).Seconds(), short))
}

func (s *session) theirTurn(ctx context.Context) (err error) {
	_, stop := inBackground(ctx, func(ctx context.Context) { s.Engine.Ponder(ctx, s.current) })
	for err == nil && len(s.heard) == 0 {
		err = s.listen(ctx, nil)
	}
	if stop(); err != nil {
		return err
	}
	move, other := s.heard[0].move, s.otherBoard().Start()
	s.turnStarted, s.heard = s.heard[0].arrived, s.heard[1:]
	if s.Color == dc3.White {
		other = other.Passed()
	}
	if err = s.record(move, ""); err == nil {
		return nil
	} else if s.game.Plies() < 2 && other.Check(move) == nil {
		return fmt.Errorf("the opponent's first move, %v, is for the %v board; try -board %[2]v", move, s.otherBoard())
	}
	return fmt.Errorf("the opponent's move %v is illegal: %w", move, err)
}

func (s *session) record(move dc3.Move, remark string) error {
	mover := s.game.Position().Turn()
	if err := s.game.Play(move); err != nil {
		return err
	}
	_ = s.current.Play(move) // the same position
	fmt.Fprintf(s.Out, "\n%d. %v plays %v%s\n%v", s.game.Plies(), mover, move, remark, s.game.Position())
	if s.current.Outcome().Ending == dc3.Repetition {
		s.current = dc3.NewGame(s.game.Position())
		if !s.drawn && !s.StopAtDraw {
			fmt.Fprintln(s.Out, "Draw by threefold repetition. Playing on until the connection closes.")
		}
		s.drawn = true
	}
	return nil
}
