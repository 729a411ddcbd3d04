package play

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"bitply/dc3"
	"bitply/dc3/netplay"
)

// gap keeps two lines apart, for clients that take one read for one message.
const gap = 50 * time.Millisecond

// server is the protocol of a game server for one program, on a loopback port of its own.
type server struct {
	*seat
	peer     *netplay.Peer
	prompt   string // the line that starts the program's clock; at first, the reply to its hello
	lastSent time.Time
}

func (d DC3) serve(ctx context.Context, s *seat) (protocol, error) {
	// Such a program could only call the host that its author wrote into it.
	if !strings.Contains(strings.Join(s.Command, " "), "{port}") {
		return nil, errors.New("it is not run, because its command has no {port} to tell it where to connect")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, failf("cannot open a port: %w", err)
	}
	defer listener.Close()
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	color := dc3.Color(s.side).String()
	if err := s.ready("{host}", host, "{port}", port, "{game}", "game1", "{color}", color, "{board}", d.Board.String()); err != nil {
		return nil, err
	}
	conn, err := s.process.connect(ctx, listener)
	if err != nil {
		return nil, err
	}
	v := &server{seat: s, peer: netplay.NewPeer(conn)}
	hello, err := v.receive(ctx)
	if words := strings.Fields(hello); len(words) == 2 && strings.EqualFold(words[1], color) {
		v.prompt = words[0] + " " + color
	} else if err == nil {
		err = fmt.Errorf("%w: the hello %.60q does not ask for %s", errBadAnswer, hello, color)
	}
	return v, err
}

// connect starts the program, and waits for it to call.
func (p *process) connect(ctx context.Context, listener net.Listener) (net.Conn, error) {
	if err := p.start(false); err != nil {
		return nil, err
	}
	go func() {
		p.wait(ctx)
		listener.Close()
	}()
	switch conn, err := listener.Accept(); {
	case err == nil:
		return conn, nil
	case !errors.Is(err, net.ErrClosed):
		return nil, failf("cannot take its connection: %w", err)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return nil, p.crash("did not connect")
}

func (s *server) receive(ctx context.Context) (string, error) {
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-s.peer.Gone():
		return "", s.process.crash("closed the connection")
	case line := <-s.peer.Lines():
		return line.Text, nil
	}
}

// send ignores failure, which the next receive reports with its cause.
func (s *server) send(line string) {
	_ = s.peer.Send(line)
	s.lastSent = time.Now()
}

func (s *server) prepare(_ context.Context, moves []string) error {
	if len(moves) == 1 {
		s.send(s.prompt)
	}
	if len(moves) > 0 {
		s.prompt = moves[len(moves)-1]
	}
	time.Sleep(gap - time.Since(s.lastSent))
	return nil
}

func (s *server) move(ctx context.Context) (string, error) {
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
			return "", fmt.Errorf("%w: %d bad lines, the last %.60q", errBadAnswer, refusals, line)
		}
		s.send("Refused: " + err.Error() + ".")
	}
}

func (*server) rest() {}

func (s *server) close() {
	s.kill()
	s.peer.Close()
}
