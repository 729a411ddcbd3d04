package side11

import (
	"bitply/hex/internal/core"
	"bitply/hex/rules"
)

func (b *anyBoard) Links(player rules.Player) (links []core.Link) {
	builder := builders.Get().(*Builder)
	defer builders.Put(builder)
	builder.Build(&b.Board, player)
	first, last := Edges(b.Board.Size, player)
	stones := b.Board.Stones[player]
	stones = stones.AndNot(first.HexFlood(stones)).AndNot(last.HexFlood(stones))
	// The groups come in the order in which the builder numbered them.
	for anchor := edgeAnchors; !stones.Empty(); anchor++ {
		group := only(stones.First()).HexFlood(stones)
		stones = stones.AndNot(group)
		for edge := range edgeAnchors {
			if p := builder.pair(edge, firstAnchor+anchor); p.fulls > 0 {
				links = append(links, core.Link{Group: Unpack(group), Carrier: Unpack(p.full[0]), Edge: edge})
			}
		}
	}
	return links
}
