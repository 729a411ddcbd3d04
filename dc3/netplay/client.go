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
	early   []Line   // the opponent's moves that came before they were due
}

func (s *session) play(ctx context.Context) error {
	s.Engine.Prepare(s.Board)
	turnStarted, err := s.join(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(s.Out, "Game %q has started; playing %v.\n%v", s.GameID, s.Color, s.game.Position())
	for !s.game.Position().Outcome().Over() && !(s.drawn && s.StopAtDraw) {
		if s.game.Position().Turn() == s.Color {
			err = s.ourTurn(ctx, turnStarted)
		} else {
			turnStarted, err = s.theirTurn(ctx)
		}
		if err != nil {
			return err
		}
	}
	s.awaitEcho(ctx)
	fmt.Fprintf(s.Out, "Game over: %v.\n", s.game.Outcome())
	return nil
}

// join says hello, and returns when the game started.
func (s *session) join(ctx context.Context) (time.Time, error) {
	if err := s.peer.Send(s.hello); err != nil {
		return time.Time{}, fmt.Errorf("the connection closed before the game started: %w", err)
	}
	fmt.Fprintln(s.Out, "Waiting for an opponent.")
	for {
		select {
		case <-ctx.Done():
			return time.Time{}, errInterrupted
		case <-s.peer.Gone():
			return time.Time{}, errors.New("the connection closed before the game started")
		case line := <-s.peer.Lines():
			if s.isHello(line) {
				return line.Arrived, nil
			}
			// White's first move can overtake black's hello.
			if _, err := MoveIn(line.Text); err == nil && s.Color == dc3.Black {
				s.early = append(s.early, line)
				return line.Arrived, nil
			}
			if strings.TrimSpace(line.Text) != "" {
				return time.Time{}, fmt.Errorf("the server did not start the game: it said %.200q", line.Text)
			}
		}
	}
}

var (
	errInterrupted = errors.New("the game was interrupted")
	errClosed      = errors.New("the connection closed")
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

// listen handles what the server sends, until done is closed or, if done is nil,
// until the opponent has moved.
func (s *session) listen(ctx context.Context, done <-chan struct{}) error {
	for done != nil || len(s.early) == 0 {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			return errInterrupted
		case <-s.peer.Gone():
			if errors.Is(s.peer.err, errLongLine) {
				return fmt.Errorf("the server broke the protocol: %w", s.peer.err)
			}
			return s.closed()
		case line := <-s.peer.Lines():
			if err := s.hear(line); err != nil {
				return err
			}
		}
	}
	return nil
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
	case len(s.early) == maxEarly:
		return errors.New("the opponent keeps moving out of turn")
	default:
		s.early = append(s.early, line)
	}
	return nil
}

// whileListening runs work beside listen, and stops it when listen returns.
func (s *session) whileListening(ctx context.Context, untilDone bool, work func(context.Context)) error {
	workCtx, stop := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(workCtx)
	}()
	defer func() {
		stop()
		<-done
	}()
	if untilDone {
		return s.listen(ctx, done)
	}
	return s.listen(ctx, nil)
}

func (s *session) ourTurn(ctx context.Context, started time.Time) error {
	limits, pause := s.Limits, s.Pause
	if limits.Time > 0 {
		allowed := limits.Time - min(sendMargin, limits.Time/4)
		limits.Time, pause = max(allowed-time.Since(started), 1), min(pause, allowed)
	}
	if len(s.game.Position().AppendMoves(nil)) == 1 {
		limits.Depth = 1
	}
	var a engine.Result
	var short string
	err := s.whileListening(ctx, true, func(ctx context.Context) {
		began := time.Now()
		a = s.Engine.Search(ctx, s.current, limits)
		if a.Depth < limits.Depth && !a.Exact && !a.FromTablebase && limits.Time > 0 && time.Since(began) >= limits.Time {
			short = fmt.Sprintf("; time ran out at depth %d of %d", a.Depth, limits.Depth)
		}
		select {
		case <-time.After(pause - time.Since(started)):
		case <-ctx.Done():
		}
	})
	if err != nil {
		return err
	}
	if err := s.peer.Send(a.Move.String()); err != nil {
		return s.closed()
	}
	s.echo = a.Move
	return s.record(a.Move, fmt.Sprintf(" (%v; %.2f s%s)", a.Verdict, time.Since(started).Seconds(), short))
}

func (s *session) theirTurn(ctx context.Context) (arrived time.Time, err error) {
	if err := s.whileListening(ctx, false, func(ctx context.Context) { s.Engine.Ponder(ctx, s.current) }); err != nil {
		return time.Time{}, err
	}
	line := s.early[0]
	s.early = s.early[1:]
	move, _ := MoveIn(strings.ToUpper(line.Text)) // hear has parsed it once
	if err := s.record(move, ""); err != nil {
		if s.game.Plies() < 2 && opens(s.otherBoard(), s.Color.Other(), move) {
			return time.Time{}, fmt.Errorf("the opponent's first move, %v, is for the %v board; try -board %[2]v", move, s.otherBoard())
		}
		return time.Time{}, fmt.Errorf("the opponent's move %v is illegal: %w", move, err)
	}
	return line.Arrived, nil
}

// opens reports whether a colour can make a move from a board's start.
func opens(board dc3.Board, color dc3.Color, move dc3.Move) bool {
	start := board.Start()
	p, _ := dc3.NewPosition(board, start.Pieces(dc3.White), start.Pieces(dc3.Black), color) // valid, as the start is
	return p.Check(move) == nil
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

// awaitEcho keeps the connection open until the server has relayed our last move.
func (s *session) awaitEcho(ctx context.Context) {
	for limit := time.After(time.Second); s.unconfirmed(); {
		select {
		case line := <-s.peer.Lines():
			_ = s.hear(line) // the game already has its result
		case <-s.peer.Gone():
			return
		case <-limit:
			return
		case <-ctx.Done():
			return
		}
	}
}
