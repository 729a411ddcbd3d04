package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"syscall"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// setup holds the flags that several commands share.
type setup struct {
	*cli.Flags
	board       dc3.Board
	turn        dc3.Color
	dir         string
	noTablebase bool
	moves       int // of a game, how many are taken
	options     engine.Options
	limits      engine.Limits
}

func newSetup(flags *cli.Flags) *setup {
	s := &setup{Flags: flags}
	cli.Var(flags, &s.board, "board", "5x4", "the board's `size`: 5x4 or 7x6", dc3.ParseBoard)
	return s
}

func (s *setup) turnFlag() {
	cli.Var(s.Flags, &s.turn, "turn", "white", "the `colour` to move: white or black", dc3.ParseColor)
}

func (s *setup) dirFlag() {
	s.StringVar(&s.dir, "tablebase-dir", "", "the `folder` of the 7x6 tablebase (default: bitply in the user's cache folder)")
}

// engineFlags declares the flags of every command in which an engine thinks.
func (s *setup) engineFlags(defaultTime, timeUsage string) {
	s.Search(&s.options.Search)
	cli.Var(s.Flags, &s.limits.Time, "time", defaultTime, timeUsage, cli.PositiveDuration)
	cli.Var(s.Flags, &s.limits.Depth, "depth", "", "search `N` plies deep", cli.Between(1, search.MaxPly))
	cli.Var(s.Flags, &s.options.Search.Algorithm, "algorithm", "full", "the search `algorithm`: full (parallel), or the textbook's alphabeta or minimax", engine.ParseAlgorithm)
	cli.Var(s.Flags, &s.options.Heuristic, "heuristic", "improved", "the evaluation `function`: improved, or the assignment's naive", engine.ParseHeuristic)
	s.dirFlag()
	s.BoolVar(&s.noTablebase, "no-tablebase", "always search, and use neither a tablebase nor the 7x6 book")
}

// playerFlags is engineFlags for the commands that play games.
func (s *setup) playerFlags(defaultTime, timeUsage string) {
	s.engineFlags(defaultTime, timeUsage)
	s.options.Seed = rand.Uint64()
	cli.Var(s.Flags, &s.options.Level, "level", "best", "the `strength`: beginner, easy, medium, hard, expert or best", engine.ParseLevel)
	cli.Var(s.Flags, &s.options.Seed, "seed", "", "the `number` that decides the engine's random choices (default: a new one)", cli.Seed)
}

// Parse also settles what depends on more than one flag.
func (s *setup) Parse() (operands []string) {
	operands = s.Flags.Parse()
	if s.limits.Depth > 0 && !s.IsSet("time") {
		s.limits.Time = 0
	}
	if !s.noTablebase {
		s.options.Tablebases = tablebase.NewLibrary(s.dir, s.warn)
	}
	return operands
}

func (s *setup) warn(err error) {
	verb, command := "rebuild", "dc3 solve -board 7x6"
	if errors.Is(err, tablebase.ErrNotBuilt) {
		verb = "build"
	}
	if s.dir != "" {
		command += fmt.Sprintf(" -tablebase-dir %q", s.dir)
	}
	advice := fmt.Sprintf(" To %s it, run: %s", verb, command)
	if errors.Is(err, syscall.ENOMEM) {
		advice = ""
	}
	fmt.Fprintf(os.Stderr, "dc3: %v; using the built-in draws, and searching elsewhere.%s\n", err, advice)
}

// tablebasePath returns the name of the 7x6 file, or "" if there is no folder for it.
func (s *setup) tablebasePath() string {
	path, _ := tablebase.Path(s.dir)
	return path
}

const (
	threadMemory = memory.MB / 4
	// smallSolveMemory covers the 5x4 tablebase, or the index of the 7x6 file and book.
	smallSolveMemory = 3 * memory.MB
	// The trap planner works in planMemory. All it can remember of 5x4 fits smallPlansMB.
	planMemory, smallPlansMB = 6 * memory.MB, 8
)

// demand returns the memory that some engines take.
func (s *setup) demand(engines ...engine.Options) memory.Demand {
	d := memory.Demand{PerThread: threadMemory}
	for _, options := range engines {
		if options.Search.Algorithm != search.Full {
			continue // the plain searches have no table
		}
		if d.Engines++; options.Tablebases == nil {
			continue
		}
		if s.board == dc3.Small {
			d.Fixed, d.CacheMB = smallSolveMemory+planMemory, smallPlansMB
		} else if info, err := os.Stat(s.tablebasePath()); err == nil {
			d.Fixed, d.CacheMB, d.File = smallSolveMemory+planMemory, search.DefaultHashMB, info.Size()
		} else {
			d.Fixed = smallSolveMemory
		}
	}
	return d
}

// newEngine makes the only engine of a command, if there is memory for it.
func (s *setup) newEngine() (*engine.Engine, error) {
	if err := s.demand(s.options).Require(s.options.Search); err != nil {
		return nil, err
	}
	e, err := engine.New(s.options)
	if err == nil {
		e.Prepare(s.board)
	}
	return e, err
}
