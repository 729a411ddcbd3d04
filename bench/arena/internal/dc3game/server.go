package dc3game

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"bitply/bench/arena/internal/child"
	"bitply/bench/arena/internal/contest"
	"bitply/dc3"
	"bitply/dc3/netplay"
)

// gap keeps two lines apart, for clients that take one read for one message.
const gap = 50 * time.Millisecond

// serverSeat is a game server for one program, on a loopback port of its own.
type serverSeat struct {
	folder   *child.Folder
	process  *child.Process
	peer     *netplay.Peer
	hello    string // the reply to the program's hello, until it is sent
	prompt   string // the line that starts the program's clock
	lastSent time.Time
}

func (g Game) serverEntrant(p contest.Player) contest.Entrant {
	return func(ctx context.Context, side int, _ uint64) (contest.Seat, error) {
		// Such a program could only call the host that its author wrote into it.
		if !strings.Contains(strings.Join(p.Command, " "), "{port}") {
			return nil, errors.New("it is not run, because its command has no {port} to tell it where to connect")
		}
		folder, err := child.NewFolder(p)
		if err != nil {
			return nil, err
		}
		s := &serverSeat{folder: folder}
		ctx, cancel := context.WithTimeout(ctx, p.Hang)
		defer cancel()
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return s, contest.Failf("cannot open a port: %w", err)
		}
		defer listener.Close()
		host, port, _ := net.SplitHostPort(listener.Addr().String())
		color := dc3.Color(side).String()
		s.process, err = folder.Process(p.Expand(p.Command, "{host}", host, "{port}", port, "{game}", "game1", "{color}", color, "{board}", g.Board.String()))
		if err != nil {
			return s, err
		}
		if err := s.process.Start(false); err != nil {
			return s, err
		}
		if err := s.accept(ctx, listener); err != nil {
			return s, err
		}
		hello, err := s.receive(ctx)
		if words := strings.Fields(hello); err == nil && len(words) == 2 && strings.EqualFold(words[1], color) {
			s.hello = words[0] + " " + color
		} else if err == nil {
			err = fmt.Errorf("%w: the hello %.60q does not ask for %s", contest.ErrBadAnswer, hello, color)
		}
		return s, err
	}
}

func (s *serverSeat) accept(ctx context.Context, listener net.Listener) error {
	accepted := make(chan struct{})
	defer close(accepted)
	go func() {
		select {
		case <-ctx.Done():
		case <-s.process.Exited():
		case <-accepted:
		}
		listener.Close()
	}()
	conn, err := listener.Accept()
	switch {
	case err == nil:
	case !errors.Is(err, net.ErrClosed):
		return contest.Failf("cannot take its connection: %w", err)
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		return s.process.Failure("did not connect")
	}
	s.peer = netplay.NewPeer(conn)
	return nil
}

func (s *serverSeat) receive(ctx context.Context) (string, error) {
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-s.peer.Gone():
		return "", s.process.Failure("closed the connection")
	case line := <-s.peer.Lines():
		return line.Text, nil
	}
}

// send ignores failure, which the next receive reports with its cause.
func (s *serverSeat) send(line string) {
	_ = s.peer.Send(line)
	s.lastSent = time.Now()
}

func (s *serverSeat) Prepare(_ context.Context, moves []string) error {
	if s.prompt = s.hello; len(moves) > 0 {
		if s.prompt = moves[len(moves)-1]; s.hello != "" {
			s.send(s.hello)
		}
	}
	s.hello = ""
	time.Sleep(gap - time.Since(s.lastSent))
	return nil
}

func (s *serverSeat) Move(ctx context.Context) (string, error) {
	s.send(s.prompt)
	for refusals := 1; ; refusals++ {
		line, err := s.receive(ctx)
		if err != nil {
			return "", err
		}
		move, err := netplay.MoveIn(line)
		if err == nil {
			s.send(line)
			return move.String(), nil
		}
		if refusals == netplay.MaxRefusals {
			return "", fmt.Errorf("%w: %d bad lines, the last %.60q", contest.ErrBadAnswer, refusals, line)
		}
		s.send("Refused: " + err.Error() + ".")
	}
}

func (s *serverSeat) Close() {
	if s.process != nil {
		s.process.Stop()
	}
	if s.peer != nil {
		s.peer.Close()
	}
	s.folder.Remove()
}
