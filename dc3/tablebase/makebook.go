package tablebase

import (
	"cmp"
	"maps"
	"slices"

	"bitply/dc3"
	"bitply/search"
)

// bookSweeps is how many plies ahead, at least, the book sees a trap.
const bookSweeps = 40

type bookMaker struct {
	*Tablebase
	values map[uint32]byte // by key
	// wins holds, by distance, the positions whose winning move the book must have.
	wins   [drawSlot][]dc3.Position
	listed map[uint32]bool // the keys of those
}

// MakeBook returns the bytes of the [Book], which are always the same, from the 7x6 tablebase.
func (t *Tablebase) MakeBook() ([]byte, error) {
	if err := t.Verify(); err != nil {
		return nil, err
	}
	m := &bookMaker{Tablebase: t, values: map[uint32]byte{}, listed: map[uint32]bool{}}
	m.chooseTraps(walkDraws(t.board.Start(), t.index.key, func(p dc3.Position, _ int) *expansion {
		m.listLongWins(p)
		return t.expand(p)
	}))
	m.addLongWins()
	w := listWriter{code: bookCode}
	for _, key := range slices.Sorted(maps.Keys(m.values)) {
		w.add(key, m.values[key])
	}
	return joinParts(w.take()), t.Err()
}

// chooseTraps plans over all the draws at once. Draw i is node 2i with the trapper to
// move, and node 2i+1 with the opponent to move.
func (m *bookMaker) chooseTraps(positions []dc3.Position, draws []node) {
	key := func(i int32) uint32 { return m.index.key(positions[i]) }
	nodes := make([]node, 2*len(draws))
	for i := range nodes {
		d := draws[i/2]
		slices.SortFunc(d.next, func(a, b int32) int { return cmp.Compare(key(a), key(b)) })
		nodes[i] = node{next: make([]int32, len(d.next)), mistakes: d.mistakes, ours: i%2 == 0, discount: haste}
		for k, hold := range d.next {
			nodes[i].next[k] = 2*hold + int32(1-i%2)
		}
	}
	evaluate(nodes, bookSweeps)
	for i := range int32(len(draws)) {
		m.values[key(i)] = byte(nodes[2*i].best(nodes))
	}
}

// listLongWins notes the wins that p's moves allow, if they are too long to search for.
func (m *bookMaker) listLongWins(p dc3.Position) {
	for _, next := range successors(p) {
		score, _ := m.stored(next)
		if plies := score.Plies(); plies > SearchPlies && !m.listed[m.index.key(next)] {
			m.listed[m.index.key(next)], m.wins[plies] = true, append(m.wins[plies], next)
		}
	}
}

// addLongWins gives each listed win a fastest move, and lists the wins that follow it.
func (m *bookMaker) addLongWins() {
	for plies := len(m.wins) - 1; plies > SearchPlies; plies-- {
		for _, p := range m.wins[plies] {
			nexts := successors(p) // none has a line, or the win would be shorter
			if !slices.ContainsFunc(nexts, func(next dc3.Position) bool { return int(m.values[m.index.key(next)]) == plies-1 }) {
				lost := nexts[slices.IndexFunc(nexts, func(next dc3.Position) bool { return m.score(next) == search.Loss(plies-1) })]
				m.values[m.index.key(lost)] = byte(plies - 1)
				m.listLongWins(lost)
			}
		}
	}
}

func successors(p dc3.Position) (all []dc3.Position) {
	for _, move := range p.AppendMoves(nil) {
		all = append(all, p.After(move))
	}
	return all
}
