package side11

import (
	"iter"

	"bitply/hex/rules"
)

// zone is a proof cut down to its relevance zone, so that it holds in more positions.
type zone struct {
	cells, stones set
	size          rules.Size
	winner        rules.Player
	key           int // the winner's move, or noMove if the loser is to move
}

const noMove = -1

func zoneOf(b *Board, p *Proof) zone {
	z := zone{p.Cells, essential(b, rules.Player(p.Winner), p.Cells), b.Size, rules.Player(p.Winner), noMove}
	if p.Winner == p.Turn {
		z.key = int(p.Move)
	}
	return z
}

// essential returns enough of the winner's stones to join the cells, to each other and to
// the edges, as all of them do.
func essential(b *Board, winner rules.Player, cells set) (kept set) {
	first, last := Edges(b.Size, winner)
	for stones := b.Stones[winner]; !stones.Empty(); {
		group := only(stones.First()).HexFlood(stones)
		stones = stones.AndNot(group)
		var edge set
		switch {
		case group.Meets(first) && group.Meets(last):
			return group
		case group.Meets(first):
			edge = first
		case group.Meets(last):
			edge = last
		}
		liberties := group.HexGrow().And(cells).AndNot(edge)
		if edge.Empty() && liberties.Count() < 2 {
			continue
		}
		for cell := range group.Cells() {
			rest, from := group.Without(cell), edge
			if edge.Empty() && !rest.Empty() {
				from = only(rest.First())
			}
			if liberties.Within(from.HexFlood(rest).HexGrow()) {
				group = rest
			}
		}
		kept = kept.Or(group)
	}
	return kept
}

// recentZones is how many are kept for each player. Older ones seldom match, and every
// expansion reads them all.
const recentZones = 1536

// zones holds one thread's copies of the latest zones on one size of board.
type zones struct {
	inbox  chan zone // from other threads
	size   rules.Size
	recent [2][]zone // by winner
	// spans holds the cells and stones of each, which is all that most look-ups read.
	spans [2][recentZones]set
	added [2]int
}

// prepare takes in what other threads have found.
func (zs *zones) prepare(size rules.Size) {
	if size != zs.size {
		// The inbox must not be written, since other threads read it.
		zs.size, zs.recent, zs.added = size, [2][]zone{}, [2]int{}
	}
	for range len(zs.inbox) {
		zs.add(<-zs.inbox)
	}
}

func (zs *zones) add(z zone) {
	if z.size != zs.size {
		return
	}
	if recent := &zs.recent[z.winner]; len(*recent) < recentZones {
		*recent = append(*recent, z)
	} else {
		(*recent)[zs.added[z.winner]%recentZones] = z
	}
	zs.spans[z.winner][zs.added[z.winner]%recentZones] = z.cells.Or(z.stones)
	zs.added[z.winner]++
}

// connections yields the carrier and key of each zone that joins a player's edges on this
// board. One that lacks a stone is a semi connection, with that stone as its key.
func (zs *zones) connections(b *Board, player rules.Player) iter.Seq2[set, int] {
	return func(yield func(set, int) bool) {
		own, other, recent := b.Stones[player], b.Stones[player.Other()], zs.recent[player]
		for i, span := range zs.spans[player][:len(recent)] {
			if span.Meets(other) {
				continue
			}
			z := &recent[i]
			missing, key := z.stones.AndNot(own), z.key
			if key == noMove && !missing.Empty() {
				missing, key = missing.Rest(), missing.First()
			}
			carrier := span.And(b.Empty)
			if missing.Empty() && !carrier.Empty() && (key == noMove || b.Empty.Has(key)) && !yield(carrier, key) {
				return
			}
		}
	}
}
