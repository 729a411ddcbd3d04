// Package analysis holds what is asked of the Hex engine, and what it answers.
package analysis

import (
	"math"
	"time"

	"bitply/hex/rules"
	"bitply/search"
)

// Limits bounds the thought for one move; a zero field sets no limit.
type Limits struct {
	Time     time.Duration
	Depth    int // selects alpha-beta; with no Time or Nodes, this also leaves out the solver
	Nodes    uint64
	Playouts uint64 // alpha-beta takes them as Nodes
	// Exhaustive uses all the time, even once the move cannot change.
	Exhaustive bool
	// Analyse asks for the search's own view: it leaves out the book, and a level's handicap.
	Analyse bool
	Banned  rules.Cells // cells that this move may not take
	// Candidates is the most moves to describe in Result.Candidates.
	Candidates int
	// Breadth flattens the policy at the root of the best-first search, so that unlikely
	// moves get visits. With 1, each prior becomes its square root.
	Breadth float64
	// Progress is called whenever there is a better answer. The best-first search also
	// calls it once in each Interval, if that is not 0.
	Progress func(Result)
	Interval time.Duration
}

// Job says how to prove who wins. The zero Job is the solver's own work on every move.
type Job struct {
	Banned rules.Cells // cells that the mover may not take
	// UsesProof consults the built-in proof of 9x9.
	UsesProof bool
	// Shards, if above 1, deals the moves out to so many jobs, of which this is number Shard,
	// from 0. If none of its moves wins, its result is in the engine's checkpoint alone.
	Shard, Shards int
	// Progress, if not nil, hears each second how many nodes there have been.
	Progress func(nodes uint64)
}

// Result is the engine's answer for a position.
type Result struct {
	// Move is NoCell only if no cell is allowed. If the game is already won, it is
	// still an allowed cell.
	Move rules.Cell
	// Score is for the side to move. If proved it is true, but its distance is
	// only an upper bound.
	Score    search.Score
	PV       []rules.Cell
	Source   string // "search", "solver", "book" or "rules"
	Depth    int    // of alpha-beta's last iteration, or the length of the best-first search's line
	Nodes    uint64 // alpha-beta's nodes or the playouts, and the solver's expansions
	Playouts uint64
	Elapsed  time.Duration
	// Candidates starts with Move. Only the best-first search has others, the most visited first.
	Candidates []Candidate
}

// Candidate is what is known of a move, for the side that plays it.
type Candidate struct {
	Move   rules.Cell
	Score  search.Score
	Visits int          // playouts, those of earlier searches included
	Prior  float64      // the policy's chance that the move is best; 0 if it was not asked
	PV     []rules.Cell // starts with Move
}

// Connections is what virtual connections and inferior cells say of a position.
type Connections struct {
	Captured [2]rules.Cells // by player: empty cells that are as good as theirs
	Dead     rules.Cells
	// MustPlay holds the cells that stop all the opponent's connections and are
	// not inferior. If the mover can win, one of them does.
	MustPlay rules.Cells
	// Connected says, by player, that connections alone win the game.
	Connected [2]bool
}

// PointsPerLogit is the unit of scores: so many points multiply the odds of a win by e.
const PointsPerLogit = 200

// Chance returns the chance of a win that a score stands for. It is 0 or 1 only for a proof.
func Chance(s search.Score) float64 {
	switch {
	case s.IsWin():
		return 1
	case s.IsLoss():
		return 0
	}
	const surest = 30 // log-odds that a float64 still tells from certainty
	return 1 / (1 + math.Exp(-min(max(float64(s)/PointsPerLogit, -surest), surest)))
}

// Verdict returns "win", "loss", or the guessed score.
func Verdict(s search.Score) string {
	switch {
	case s.IsWin():
		return "win"
	case s.IsLoss():
		return "loss"
	}
	return s.String()
}
