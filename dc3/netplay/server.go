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
	farewell := s.greet(ctx, peer)
	if peer.tooLong.Load() {
		farewell = refused + longLine + "."
	}
	if farewell != "" && ctx.Err() == nil {
		_ = peer.Send(farewell)
	}
}

// greet waits for a good hello, and then for the game to be over. It returns a last line, or "".
func (s *Server) greet(ctx context.Context, peer *Peer) (farewell string) {
	patience := time.After(s.Wait)
	for range MaxRefusals {
		select {
		case <-ctx.Done():
			return ""
		case <-peer.Gone():
			return ""
		case <-patience:
			return fmt.Sprintf("No hello within %v: closing.", s.Wait)
		case line := <-peer.Lines():
			if m, first, err := s.seat(peer, line.Text); first {
				return s.run(ctx, m, peer)
			} else if err == nil {
				<-m.over
				return ""
			} else if peer.refuse(err) != nil {
				return ""
			}
		}
	}
	return ""
}

// seat puts a player in the game that a hello names, and reports whether it came first.
func (s *Server) seat(peer *Peer, hello string) (m *match, first bool, err error) {
	words := strings.Fields(hello)
	if len(words) != 2 {
		return nil, false, errors.New("the first line must be a game id and white or black")
	}
	color, err := dc3.ParseColor(words[1])
	if err != nil {
		return nil, false, errors.New("the colour must be white or black")
	}
	if m, first, err = s.sit(words[0], color, peer); err == nil {
		return m, first, nil
	}
	m.reclaim(color) // the seat's holder may have left a moment ago, unnoticed as yet
	return s.sit(words[0], color, peer)
}

func (s *Server) sit(id string, color dc3.Color, peer *Peer) (m *match, first bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m = s.matches[id]; m == nil {
		m, first = &match{server: s, id: id, full: make(chan struct{}), over: make(chan struct{}), vacated: make(chan dc3.Color, 1)}, true
		s.matches[id] = m
	}
	if m.players[color] != nil {
		return m, false, fmt.Errorf("%v is already connected in that game", color)
	}
	if m.players[color] = peer; !first {
		close(m.full)
	}
	return m, first, nil
}

// run waits for the second player and plays the game, on the first one's goroutine.
func (s *Server) run(ctx context.Context, m *match, first *Peer) (farewell string) {
	farewell = "No opponent before the input ended: closing."
	select {
	case <-m.full:
	case <-ctx.Done():
	case <-first.ended:
	case <-first.Gone():
	case <-first.flooded:
		farewell = refused + "too much input before the game."
	case <-time.After(s.Wait):
		farewell = fmt.Sprintf("No opponent within %v: closing.", s.Wait)
	}
	if s.withdraw(m, false) {
		return farewell
	}
	s.Logger.Info("game started", "id", m.id)
	log := m.play(ctx)
	s.withdraw(m, true)
	s.Logger.Info("game ended", "id", m.id, "moves", len(log.Moves), "result", log.Result)
	if s.Finished != nil {
		s.Finished(log)
	}
	return ""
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
