package hexgame

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bitply/bench/arena/internal/child"
	"bitply/bench/arena/internal/contest"
	"bitply/hex/rules"
)

const maxReplyBytes = 1 << 20

// htpSeat keeps its engine running for the whole game.
type htpSeat struct {
	game    Game
	player  contest.Player
	side    rules.Player
	process *child.Process
	// known is the moves on the engine's board. After an overrun it is unsure:
	// the engine may yet play a move that does not count.
	known  []string
	unsure bool
}

func (g Game) htpEntrant(p contest.Player) contest.Entrant {
	return func(ctx context.Context, side int, _ uint64) (contest.Seat, error) {
		s := &htpSeat{game: g, player: p, side: rules.Player(side)}
		return s, s.launch(ctx)
	}
}

func (s *htpSeat) launch(ctx context.Context) error {
	process, err := child.New(s.player.Expand(s.player.Command), s.player.Dir)
	if err != nil {
		return err
	}
	s.process, s.known, s.unsure = process, nil, false
	if err := process.Start(true); err != nil {
		return err
	}
	size := s.game.Size
	setUp := []string{fmt.Sprintf("boardsize %d %d", size.Width(), size.Height()), "clear_board"}
	for _, command := range append(setUp, s.player.Expand(s.player.Init)...) {
		if _, err := s.call(ctx, command); err != nil {
			return err
		}
	}
	return nil
}

// call sends a command, and returns the text of the reply.
func (s *htpSeat) call(ctx context.Context, command string) (string, error) {
	s.process.Write(ctx, command+"\n")
	var reply strings.Builder
	for read := 0; read < maxReplyBytes; {
		line, err := s.process.ReadLine(ctx)
		if err != nil {
			return "", badIfLong(err)
		}
		read += len(line) + 1
		if strings.TrimSpace(line) != "" {
			reply.WriteString(line + "\n")
		} else if text, ok := strings.CutPrefix(reply.String(), "="); ok {
			return strings.TrimSpace(text), nil
		} else if reply.Len() > 0 {
			return "", fmt.Errorf("%w to %q: %.200q", contest.ErrBadAnswer, command, strings.TrimSpace(reply.String()))
		}
	}
	return "", fmt.Errorf("%w to %q: over %d bytes", contest.ErrBadAnswer, command, maxReplyBytes)
}

func (s *htpSeat) Prepare(ctx context.Context, moves []string) error {
	if s.unsure || !slices.Equal(s.known, moves[:len(s.known)]) {
		s.Close()
		if err := s.launch(ctx); err != nil {
			return err
		}
	}
	for i := len(s.known); i < len(moves); i++ {
		if moves[i] == contest.Pass {
			continue
		}
		if _, err := s.call(ctx, fmt.Sprintf("play %v %s", rules.Player(i%2), moves[i])); err != nil {
			return err
		}
	}
	s.known = slices.Clone(moves)
	return nil
}

func (s *htpSeat) Move(ctx context.Context) (string, error) {
	reply, err := s.call(ctx, "genmove "+s.side.String())
	switch s.unsure = err != nil; {
	case err != nil:
		return "", err
	case strings.EqualFold(reply, "resign"):
		return "", contest.ErrResigned
	}
	cell, err := s.game.Size.ParseName(reply)
	if err != nil {
		return "", fmt.Errorf("%w: %w", contest.ErrBadAnswer, err)
	}
	s.known = append(s.known, s.game.Size.Name(cell))
	return s.game.Size.Name(cell), nil
}

// Rest stops an engine that is still thinking after its time.
func (s *htpSeat) Rest() {
	if s.unsure {
		s.Close()
	}
}

func (s *htpSeat) Close() {
	if s.process != nil {
		s.process.Stop()
		s.process = nil
	}
}
