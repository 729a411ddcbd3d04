package netplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"

	"bitply/dc3"
)

// The server's default and fixed limits.
const (
	DefaultWait           = time.Minute
	DefaultMaxConnections = 2048
	// MaxRefusals is how many bad lines a client may send for one hello or move.
	MaxRefusals = 100
	// MaxGameMoves ends a game that nobody stops.
	MaxGameMoves = 100_000
)

// Server pairs players by game id and relays their moves.
type Server struct {
	// MoveTime is the time for each move; zero sets no limit.
	MoveTime time.Duration
	// Wait is the time to say hello, and again for an opponent to join.
	Wait time.Duration
	// Gap is the least time between two lines to a player. It protects clients
	// that take one read for one message.
	Gap            time.Duration
	MaxConnections int
	// Referee refuses illegal moves, and ends the game at its result.
	Referee bool
	Board   dc3.Board
	// Logger, if not nil, hears of each game's start and end.
	Logger *slog.Logger
	// Finished, if not nil, receives each game's log. Calls may overlap.
	Finished func(dc3.Log)

	mu      sync.Mutex
	matches map[string]*match
}

// Serve accepts players until ctx ends. Then it closes the listener and every
// connection, and returns once all its goroutines have.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	s.prepare()
	places := make(chan struct{}, cmp.Or(s.MaxConnections, DefaultMaxConnections))

	var handlers sync.WaitGroup
	defer handlers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { listener.Close() })
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			if ctx.Err() != nil {
				return nil
			}
			return err
		}
		if err != nil { // such as too many open files: the running games go on
			s.Logger.Warn("cannot accept a connection", "cause", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		peer := NewPeer(conn)
		select {
		case places <- struct{}{}:
			handlers.Go(func() {
				defer func() { <-places }()
				defer peer.Close()
				s.host(ctx, peer)
			})
		default:
			_ = peer.Send(fmt.Sprintf("The server is full, with %d connections: try again later.", cap(places)))
			peer.Close()
		}
	}
}

func (s *Server) prepare() {
	s.matches = map[string]*match{}
	s.Wait = cmp.Or(s.Wait, DefaultWait)
	s.Logger = cmp.Or(s.Logger, slog.New(slog.DiscardHandler))
}

// host serves one connection from its hello to its game's end.
func (s *Server) host(ctx context.Context, peer *Peer) {
	patience := time.After(s.Wait)
	for range MaxRefusals {
		select {
		case <-ctx.Done():
			return
		case <-peer.Gone():
			sayIfLineTooLong(peer)
			return
		case <-patience:
			_ = peer.Send(fmt.Sprintf("No hello within %v: closing.", s.Wait))
			return
		case line := <-peer.Lines():
			err := s.seat(ctx, peer, line.Text)
			if err == nil || peer.Send("Refused: "+err.Error()+".") != nil {
				return
			}
		}
	}
}

func sayIfLineTooLong(gone *Peer) {
	if errors.Is(gone.err, errLongLine) {
		_ = gone.Send("Refused: " + errLongLine.Error() + ".")
	}
}

// seat returns an error for a bad hello, and otherwise nil when the game is over.
func (s *Server) seat(ctx context.Context, peer *Peer, hello string) error {
	words := strings.Fields(hello)
	if len(words) != 2 {
		return errors.New("the first line must be a game id and white or black")
	}
	color, err := dc3.ParseColor(words[1])
	if err != nil {
		return errors.New("the colour must be white or black")
	}
	m, first, seated := s.sit(words[0], color, peer)
	if !seated {
		// The seat's holder may have left a moment ago, unnoticed as yet.
		m.reclaim(color)
		if m, first, seated = s.sit(words[0], color, peer); !seated {
			return fmt.Errorf("%v is already connected in that game", color)
		}
	}
	if first {
		s.run(ctx, m, peer)
	}
	<-m.over
	return nil
}

func (s *Server) sit(id string, color dc3.Color, peer *Peer) (m *match, first, seated bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m = s.matches[id]; m == nil {
		m, first = &match{server: s, id: id, full: make(chan struct{}), over: make(chan struct{}), vacated: make(chan dc3.Color, 1)}, true
		s.matches[id] = m
	}
	if m.players[color] != nil {
		return m, false, false
	}
	if m.players[color] = peer; !first {
		close(m.full)
	}
	return m, first, true
}

// run waits for the second player and plays the game, on the first one's goroutine.
func (s *Server) run(ctx context.Context, m *match, first *Peer) {
	farewell := "No opponent before the input ended: closing."
	select {
	case <-m.full:
	case <-ctx.Done():
	case <-first.ended:
	case <-first.Gone():
		if errors.Is(first.err, errLongLine) {
			farewell = "Refused: " + errLongLine.Error() + "."
		}
	case <-first.flooded:
		farewell = "Refused: too much input before the game."
	case <-time.After(s.Wait):
		farewell = fmt.Sprintf("No opponent within %v: closing.", s.Wait)
	}
	if s.withdraw(m, false) {
		if ctx.Err() == nil {
			_ = first.Send(farewell)
		}
		return
	}
	s.Logger.Info("game started", "id", m.id)
	log := m.play(ctx)
	s.withdraw(m, true)
	s.Logger.Info("game ended", "id", m.id, "moves", len(log.Moves), "result", log.Result)
	if s.Finished != nil {
		s.Finished(log)
	}
}

// withdraw frees a game id, unless the game has two players and is yet to be played.
func (s *Server) withdraw(m *match, played bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !played && m.players[dc3.White] != nil && m.players[dc3.Black] != nil {
		return false
	}
	delete(s.matches, m.id)
	close(m.over)
	return true
}
