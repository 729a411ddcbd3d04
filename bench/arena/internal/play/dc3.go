package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// maxPlies is the length at which a game is called a draw.
const maxPlies = 1000

// DC3 is the Rules of Dynamic Connect-3.
type DC3 struct{ Board dc3.Board }

func init() { Games["dc3"] = newDC3 }

func newDC3(name, swap string, allowCentre bool) (Rules, error) {
	if swap != "" || allowCentre {
		return nil, errors.New("-swap and -allow-centre are for Hex")
	}
	board, err := dc3.ParseBoard(name)
	return DC3{board}, err
}

// Describe implements [Rules].
func (DC3) Describe() (name, text string) {
	return "Dynamic Connect-3", fmt.Sprintf("White moves first. Three in a line win, and a player with no move loses. "+
		"A position's third occurrence is a draw, and so is a game of %d plies.", maxPlies)
}

// UsualTurns implements [Rules].
func (DC3) UsualTurns() float64 { return 20 }

type dc3State struct{ *dc3.Game }

func (d DC3) start() state { return dc3State{dc3.NewGame(d.Board.Start())} }

func (s dc3State) play(text string) error {
	move, err := dc3.ParseMove(text)
	if err != nil {
		return err
	}
	return s.Play(move)
}

func (s dc3State) outcome() (winner int, reason string) {
	switch outcome := s.Outcome(); {
	case outcome.Decisive():
		return int(outcome.Winner), outcome.String()
	case outcome.Over():
		return NoWinner, outcome.String()
	case s.Plies() >= maxPlies:
		return NoWinner, fmt.Sprintf("draw after %d plies", maxPlies)
	}
	return NoWinner, ""
}

const (
	// openingDepth is the search that must leave an opening undecided.
	openingDepth = 12
	// glanceDepth keeps an opening's moves from ending the game outright. Moves that
	// all kept the balance would lead to only a few dozen positions on 5x4.
	glanceDepth = 1
)

// Opening implements [Rules].
func (d DC3) Opening(random *rand.Rand, plies int) (moves []string, key string) {
	judge, err := engine.New(engine.Options{Search: search.Options{Threads: 1, HashKB: 256}})
	if err != nil {
		panic(err) // the settings are valid, so not even a megabyte is free
	}
	defer judge.Close()
	undecided := func(p dc3.Position, depth int) bool {
		return !judge.Search(context.Background(), dc3.NewGame(p), engine.Limits{Depth: depth}).Score.Proved()
	}
	// From a dead end the walk takes back a few moves, and tries others.
	game := dc3.NewGame(d.Board.Start())
	for game.Plies() < plies {
		p, depth := game.Position(), glanceDepth
		if game.Plies() == plies-1 {
			depth = openingDepth
		}
		choices := p.AppendMoves(nil)
		random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		if i := slices.IndexFunc(choices, func(m dc3.Move) bool {
			return game.Occurrences(p.After(m)) == 0 && undecided(p.After(m), depth)
		}); i >= 0 {
			_ = game.Play(choices[i]) // legal, being the position's own
			continue
		}
		for range 1 + random.IntN(8) {
			game.Undo()
		}
	}
	for _, move := range game.Moves() {
		moves = append(moves, move.String())
	}
	return moves, game.Position().Compact() + game.Position().Turn().String()
}

var (
	notMoves = regexp.MustCompile(`[,;"]|\b\d+[.)]`)
	likeMove = regexp.MustCompile(`(?i)\d\s*[nsew]\b`)
)

// ReadOpening implements [Rules].
func (DC3) ReadOpening(line string) ([]string, error) {
	return strings.Fields(notMoves.ReplaceAllString(strings.ToUpper(line), " ")), nil
}

// IsTitle implements [Rules].
func (DC3) IsTitle(line string) bool { return !likeMove.MatchString(line) }

// tablebaseMB covers the 5x4 tablebase, or the 7x6 file's index.
const hashMB, tablebaseMB = 8, 8

// EngineMB implements [Rules].
func (DC3) EngineMB(p Player) int {
	if slices.ContainsFunc(p.Options, func(option string) bool { return strings.HasPrefix(option, "tablebase") }) {
		return hashMB + p.Threads + tablebaseMB
	}
	return hashMB + p.Threads
}

// admit gives a tablebase only on request, and then insists on it, so that a match
// means the same on every machine.
func (d DC3) admit(p Player) (_ joiner, err error) {
	switch {
	case p.Overrun == ForfeitMove:
		return nil, errors.New("overrun=move is for Hex: Dynamic Connect-3 has no pass")
	case p.Kind == Tournament || p.Kind == HTP:
		return nil, fmt.Errorf("proto=%s is for Hex", p.Kind)
	case p.Kind == Server:
		return d.serve, nil
	case p.Kind == Random:
		return joinRandomDC3, nil
	}
	options := engine.Options{Search: search.Options{Threads: p.Threads, HashMB: hashMB}}
	for _, option := range p.Options {
		if name, dir, _ := strings.Cut(option, "="); name == "tablebase" {
			options.Tablebases = tablebase.NewLibrary(dir, func(cause error) { err = cause })
			if tb := options.Tablebases.For(d.Board); tb != nil {
				err = tb.Verify()
			}
		} else {
			options, err = options.With(option)
		}
		if err != nil {
			return nil, fmt.Errorf("option=%s: %w", option, err)
		}
	}
	limits := engine.Limits{Time: p.thinkingTime(), Depth: p.Depth, Nodes: uint64(p.Nodes)}
	return func(_ context.Context, s *seat) (protocol, error) {
		seeded, game := options, s.state.(dc3State).Game
		seeded.Seed = s.seed
		e, err := engine.New(seeded)
		if err != nil {
			return nil, failf("cannot make its engine: %w", err)
		}
		e.Forget() // touches the table, so that page faults are not on the clock
		return builtin{func(ctx context.Context) string { return e.Search(ctx, game, limits).Move.String() }, e.Close}, nil
	}, nil
}

func joinRandomDC3(_ context.Context, s *seat) (protocol, error) {
	random := rand.New(rand.NewPCG(s.seed, 0))
	return builtin{choose: func(context.Context) string {
		moves := s.state.(dc3State).Position().AppendMoves(nil)
		return moves[random.IntN(len(moves))].String()
	}}, nil
}
