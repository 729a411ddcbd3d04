package search

// Orders above the game's own. History adds at most maxHistory to MaxOrder.
const (
	tableOrder  = 1<<16 - 1
	killerOrder = 1<<16 - 2
	maxHistory  = 1 << 10
)

// ordering remembers which moves caused cut-offs in this thread.
type ordering struct {
	killer  [MaxPly + 2]Move
	history [2][256]int32
}

func (o *ordering) reset() {
	*o = ordering{}
	for ply := range o.killer {
		o.killer[ply] = NoMove
	}
}

// rank raises the moves' orders. The table's move is only ever compared with
// the game's moves, so a damaged entry cannot bring in an illegal one.
func (o *ordering) rank(items []Candidate, ply int, tableMove Move) {
	history, killer := &o.history[ply&1], o.killer[ply]
	for i, c := range items {
		ranked := c + Candidate(history[c.Move()])<<16
		if c.Move() == killer {
			ranked = killerOrder<<16 | c&0xff
		}
		if c.Move() == tableMove {
			ranked = tableOrder<<16 | c&0xff
		}
		items[i] = ranked
	}
}

func (o *ordering) promoteKiller(moves []Candidate, ply int) {
	at, killer := 0, o.killer[ply]
	for i, c := range moves {
		if c.Move() == killer {
			at = i
			break
		}
	}
	moves[0], moves[at] = moves[at], moves[0]
}

// reward credits the last of the tried moves with a cut-off, and blames the rest.
func (o *ordering) reward(tried []Candidate, ply, depth int) {
	history := &o.history[ply&1]
	best := tried[len(tried)-1].Move()
	o.killer[ply] = best
	step := int32(min(depth*depth, maxHistory/4))
	history[best] += (maxHistory - history[best]) * step / maxHistory
	for _, c := range tried[:len(tried)-1] {
		history[c.Move()] -= history[c.Move()] * step / maxHistory
	}
}

// promoteBest swaps the highest candidate to the front. Most nodes cut off
// after a move or two, so this beats sorting.
func promoteBest(items []Candidate) {
	best := items[0]
	for i := 1; i < len(items); i++ {
		c := items[i]
		items[i] = min(c, best)
		best = max(c, best)
	}
	items[0] = best
}
