package play

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"bitply/hex/record"
)

const (
	maxTagline = 255
	stateFile  = "HT000000.txt"
)

// agent is the tournament's protocol, which starts a program once for each move.
type agent struct{ *seat }

func agentJoiner() joiner {
	var once sync.Once
	var tagline string
	return func(ctx context.Context, s *seat) (_ protocol, err error) {
		if err := os.WriteFile(s.space.path(stateFile), nil, 0o644); err != nil {
			return nil, failf("cannot make its state file: %w", err)
		}
		once.Do(func() { tagline, err = agent{s}.askTagline(ctx) })
		s.tagline = tagline
		return agent{s}, err
	}
}

// askTagline returns nothing if the program gives none, which costs it nothing.
func (a agent) askTagline(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, max(a.Time, time.Second))
	defer cancel()
	if err := a.ready(); err != nil {
		return "", err
	}
	defer a.kill()
	line, err := a.ask(ctx, record.Request{Tagline: true}.String())
	if isFailure(err) && !isUnrunnable(err) { // its move will tell that
		return "", err
	}
	return strings.ToValidUTF8(line[:min(len(line), maxTagline)], "?"), nil
}

func (a agent) ask(ctx context.Context, request string) (string, error) {
	if err := a.process.start(true); err != nil {
		return "", err
	}
	a.process.write(ctx, request)
	a.process.stdin.Close()
	return a.process.readLine(ctx)
}

func (a agent) prepare(context.Context, []string) error { return a.ready() }

func (a agent) move(ctx context.Context) (string, error) {
	now := a.state.(*hexState)
	line, err := a.ask(ctx, record.Request{StateFile: a.space.path(stateFile), MoveNumber: now.plies + 1, Position: now.position, Banned: now.banned()}.String())
	if err != nil {
		return "", err
	}
	// The referee would name the cell as HTP does, which means nothing to this program's author.
	cell, err := record.ParseAnswer(line, now.size)
	switch {
	case err != nil:
		return "", fmt.Errorf("%w: %w", errBadAnswer, err)
	case now.banned().Has(cell):
		return "", fmt.Errorf("%w: %v is the centre, which the first move may not take", errBadAnswer, cell)
	case !now.position.Empty().Has(cell):
		return "", fmt.Errorf("%w: %v is occupied", errBadAnswer, cell)
	}
	return now.size.Name(cell), nil
}

// rest kills the move's process, so that it cannot think on the opponent's time.
func (a agent) rest() { a.kill() }

func (agent) close() {}
