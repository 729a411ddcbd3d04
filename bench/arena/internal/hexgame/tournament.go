package hexgame

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"bitply/bench/arena/internal/child"
	"bitply/bench/arena/internal/contest"
	"bitply/hex/record"
)

const maxTagline = 255

// tournamentSeat starts its program once for each move.
type tournamentSeat struct {
	game    Game
	player  contest.Player
	tagline string
	folder  *child.Folder // holds the state file too
	now     *referee
	request string
	process *child.Process
}

func (g Game) tournamentEntrant(p contest.Player) contest.Entrant {
	var once sync.Once
	var tagline string
	return func(ctx context.Context, _ int, _ uint64) (contest.Seat, error) {
		folder, err := child.NewFolder(p)
		if err != nil {
			return nil, err
		}
		s := &tournamentSeat{game: g, player: p, folder: folder}
		if err := os.WriteFile(s.stateFile(), nil, 0o644); err != nil {
			return s, contest.Failf("cannot make its state file: %w", err)
		}
		once.Do(func() { tagline, err = s.askTagline(ctx) })
		s.tagline = tagline
		return s, err
	}
}

func (s *tournamentSeat) stateFile() string { return filepath.Join(s.folder.Path, "HT000000.txt") }

// askTagline returns nothing if the program gives none, which costs it nothing.
func (s *tournamentSeat) askTagline(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, max(s.player.Time, time.Second))
	defer cancel()
	if err := s.ready(record.Request{Tagline: true}.String()); err != nil {
		return "", err
	}
	defer s.Rest()
	line, err := s.ask(ctx)
	if errors.As(err, new(contest.Failure)) && !contest.Unrunnable(err) { // its move will tell that
		return "", err
	}
	return strings.ToValidUTF8(line[:min(len(line), maxTagline)], "?"), nil
}

func (s *tournamentSeat) Tagline() string { return s.tagline }

func (s *tournamentSeat) Prepare(_ context.Context, moves []string) error {
	s.now = s.game.after(moves)
	return s.ready(record.Request{StateFile: s.stateFile(), MoveNumber: len(moves) + 1, Position: s.now.position, Banned: s.now.banned()}.String())
}

func (s *tournamentSeat) ready(request string) error {
	process, err := s.folder.Process(s.player.Expand(s.player.Command))
	if err == nil {
		s.request, s.process = request, process
	}
	return err
}

func (s *tournamentSeat) ask(ctx context.Context) (string, error) {
	if err := s.process.Start(true); err != nil {
		return "", err
	}
	s.process.Write(ctx, s.request)
	s.process.CloseInput()
	return s.process.ReadLine(ctx)
}

func (s *tournamentSeat) Move(ctx context.Context) (string, error) {
	line, err := s.ask(ctx)
	if err != nil {
		return "", badIfLong(err)
	}
	cell, err := record.ParseAnswer(line, s.game.Size)
	if err != nil {
		return "", fmt.Errorf("%w: %w", contest.ErrBadAnswer, err)
	}
	// The referee would name the cell as HTP does, which means nothing to this program's author.
	switch {
	case s.now.banned().Has(cell):
		return "", fmt.Errorf("%w: %v is the centre, which the first move may not take", contest.ErrBadAnswer, cell)
	case !s.now.position.Empty().Has(cell):
		return "", fmt.Errorf("%w: %v is occupied", contest.ErrBadAnswer, cell)
	}
	return s.game.Size.Name(cell), nil
}

func badIfLong(err error) error {
	if errors.Is(err, child.ErrLongLine) {
		return fmt.Errorf("%w: %w", contest.ErrBadAnswer, err)
	}
	return err
}

// Rest kills the move's process, so that it cannot think on the opponent's time.
func (s *tournamentSeat) Rest() {
	if s.process != nil {
		s.process.Stop()
		s.process = nil
	}
}

func (s *tournamentSeat) Close() {
	s.Rest()
	s.folder.Remove()
}
