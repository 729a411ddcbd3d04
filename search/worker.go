package search

import (
	"math"
	"slices"
	"time"
)

// worker is one thread of the search. All that it needs per ply is allocated once.
type worker struct {
	game      Game
	lister    KeyLister // the game, or nil
	finisher  Finisher  // likewise
	job       *job
	table     *table
	searching *searchingSet
	salt      uint64

	tableDepth  int
	shareDepth  int
	finishDepth int // the finisher takes the nodes below it
	orders      bool
	selective   bool
	cutsCycles  bool

	depth     int  // of the iteration under way
	halted    bool // that iteration has been abandoned
	nodes     uint64
	reported  uint64 // the part of nodes already added to the job's count
	nextPoll  uint64
	pollNodes uint64
	lastPoll  time.Time

	seen  repetitions
	order ordering
	lists [MaxPly + 1]MoveList
	lines [MaxPly + 2]line
	keys  [len(MoveList{})]uint64
}

// line is the best sequence of moves found from one ply.
type line struct {
	length uint8
	moves  [MaxPly + 1]Move
}

func (l *line) set(first Move, rest *line) {
	l.moves[0] = first
	l.length = 1 + uint8(copy(l.moves[1:], rest.moves[:rest.length]))
}

func (l *line) clone() []Move { return slices.Clone(l.moves[:l.length]) }

func (w *worker) prepare(j *job, game Game, s *Searcher, threads int) {
	w.game, w.job, w.table, w.searching, w.salt = game, j, s.table, &s.searching, j.salt
	w.tableDepth, w.shareDepth = j.root.TableDepth, shareDepth
	if s.options.Without&Table != 0 {
		w.tableDepth = math.MaxInt
	}
	if threads == 1 {
		w.shareDepth = math.MaxInt
	} else if j.root.Selective {
		w.shareDepth = 1 // such games have few, costly nodes
	}
	w.lister, _ = game.(KeyLister)
	w.selective = j.root.Selective
	w.orders = s.options.Without&Ordering == 0
	w.finishDepth = 0
	if w.finisher, _ = game.(Finisher); w.finisher != nil && w.orders && len(j.seenTwice) == 0 {
		w.finishDepth = j.root.TableDepth
	}
	w.cutsCycles = j.root.Cyclic && s.options.Without&CycleCuts == 0
	w.nodes, w.reported, w.nextPoll, w.pollNodes, w.lastPoll = 0, 0, 0, 1, j.start
	w.seen.reset(j.seenTwice)
	w.order.reset()
}

// deepen searches one ply deeper than the best finished iteration, over and
// over. Whichever thread finishes an iteration first ends it for all.
func (w *worker) deepen(algorithm Algorithm, moves []Candidate) {
	defer w.report()
	for !w.job.over.Load() {
		w.depth, w.halted = int(w.job.finished.Load())+1, false
		var score Score
		if algorithm == Full {
			score = w.root(moves)
		} else {
			if w.job.fixedDepthOnly() {
				w.depth = w.job.maxDepth
			}
			score = w.plain(0, w.depth, -infinity, infinity, w.job.root.Key, algorithm == AlphaBeta)
		}
		if !w.halted {
			w.report()
			w.job.finish(w.depth, score, w.lines[0].clone())
		}
	}
}

// root runs one iteration over moves, which it keeps with the latest best first.
func (w *worker) root(moves []Candidate) Score {
	w.nodes++
	if w.cutsCycles {
		w.seen.enter(0, w.job.root.Key)
		defer w.seen.leave(w.job.root.Key)
	}
	if w.orders {
		moveToFront(moves, w.job.bestMove())
	}
	best, _, _ := w.searchMoves(0, w.depth, append(w.lists[0][:0], moves...), -infinity, infinity)
	return best
}

func moveToFront(moves []Candidate, move Move) {
	if i := slices.IndexFunc(moves, func(c Candidate) bool { return c.Move() == move }); i > 0 {
		c := moves[i]
		copy(moves[1:i+1], moves[:i])
		moves[0] = c
	}
}

// pollPeriod is how often a thread should look at the clock and at the others.
const pollPeriod = 50 * time.Microsecond

// poll reports whether the iteration must be abandoned. It spaces its own calls
// by how long nodes take, which differs a thousandfold between games. A selective
// game polls at every node, since a run of cached ones says nothing of the next.
func (w *worker) poll() bool {
	now := time.Now()
	if since := now.Sub(w.lastPoll); since < pollPeriod && !w.selective {
		w.pollNodes = min(2*w.pollNodes, 1<<12)
	} else if since > 4*pollPeriod {
		w.pollNodes = w.pollNodes/2 + 1
	}
	w.lastPoll = now
	w.nextPoll = w.nodes + w.pollNodes

	j := w.job
	total := w.report()
	if limit := j.limits.Nodes; limit > 0 {
		// Never stepping past the limit makes the stop independent of the clock.
		w.nextPoll = min(w.nextPoll, w.nodes+limit-min(total, limit))
	}
	if j.spent(now, total) {
		j.over.Store(true)
	}
	w.halted = j.over.Load() || int(j.finished.Load()) >= w.depth
	return w.halted
}

// report adds this thread's new nodes to the job's count, and returns that.
func (w *worker) report() uint64 {
	total := w.job.nodes.Add(w.nodes - w.reported)
	w.reported = w.nodes
	return total
}
