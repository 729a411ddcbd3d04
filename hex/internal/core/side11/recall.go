package side11

import (
	"cmp"
	"encoding/binary"
	"slices"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
)

// recall settles the board from an earlier turn's proof that covers it, or covers
// a position one move on that is lost for the opponent.
func (s *Solver) recall(b *Board) {
	for i := range s.recalled {
		if p := &s.recalled[i]; p.covers(b) && (p.Winner != p.Turn || b.Empty.Has(int(p.Move))) {
			n := p.node(b)
			s.store.keep(&n)
			return
		}
	}
	usable := slices.DeleteFunc(slices.Clone(s.recalled), func(p Proof) bool {
		return p.Winner != uint8(b.Turn) || p.Turn == p.Winner || p.Cells.Meets(b.Stones[b.Turn.Other()])
	})
	for cell := range b.Empty.Cells() {
		next := *b
		next.Play(cell)
		for i := range usable {
			if p := &usable[i]; p.covers(&next) {
				n := solvedNode(b, b.Turn, p.Cells.And(next.Empty).Or(next.Captured(b.Turn, b)), index(cell), p.Work)
				s.store.keep(&n)
				return
			}
		}
	}
}

// Proofs implements [core.Solver].
func (s *Solver) Proofs(p rules.Position, limit int) (data []byte) {
	var proofs []Proof
	stones := [2]set{Pack(p.Stones(rules.Black)), Pack(p.Stones(rules.White))}
	for kept := range s.store.proofs.All() {
		for i := range kept {
			// A proof of one expansion is found again as fast as it is read.
			if proof := &kept[i]; proof.Work > 1 && proof.Size == p.Size() && !proof.Cells.Or(proof.Stones).Meets(stones[proof.Winner&1^1]) {
				proofs = append(proofs, *proof)
			}
		}
	}
	slices.SortFunc(proofs, func(a, b Proof) int { return cmp.Compare(b.Work, a.Work) })
	for _, p := range proofs[:min(len(proofs), limit)] {
		stones, cells := p.Stones.Words(), p.Cells.Words()
		data = binary.LittleEndian.AppendUint32(core.AppendWords(core.AppendWords(data, stones[:]), cells[:]), p.Work)
		data = append(width.AppendIndex(data, int(p.Move)), p.Winner, p.Turn)
	}
	return data
}

// Learn implements [core.Solver].
func (s *Solver) Learn(size rules.Size, data []byte) {
	s.recalled = make([]Proof, len(data)/width.ProofBytes())
	c := core.Cursor{Width: &width, Data: data}
	read := func() set {
		words := c.Words()
		return join([setWords]uint64(words[:]))
	}
	for i := range s.recalled {
		p := Proof{read(), read(), c.Uint32(), index(c.Index() % capacity), c.Byte() & 1, c.Byte() & 1, size}
		s.recalled[i] = p
		s.store.keepProof(stonesKey(size, rules.Player(p.Winner), p.Stones), p)
	}
}
