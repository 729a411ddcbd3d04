package side11

// inferior holds the moves of one position that need no search.
type inferior struct {
	graph graph
	// answers has, for each such move, the cells of which a proof must leave one empty: a
	// reply that kills it, or a move that is no worse.
	answers [capacity]set
}

// prune returns the must-play moves that are neither vulnerable nor dominated.
func (in *inferior) prune(b *Board, mustPlay set) (moves set) {
	if mustPlay.Empty() {
		return mustPlay
	}
	vulnerable := b.Vulnerable()
	for cell := range vulnerable.And(mustPlay).Cells() {
		in.answers[cell&cellMask] = b.Killers(cell)
	}
	in.graph.Set(b)
	more := vulnerable
	for cell := range mustPlay.AndNot(vulnerable).Cells() {
		if in.answers[cell&cellMask] = in.graph.Killers(b, cell); !in.answers[cell&cellMask].Empty() {
			more = more.With(cell)
		}
	}
	if more != b.Empty {
		vulnerable = more
	}
	// A move gives way only to one that is searched or refuted, so that there is no cycle.
	sound := b.Empty.AndNot(vulnerable.And(mustPlay))
	for cell := range mustPlay.AndNot(vulnerable).Cells() {
		if in.answers[cell&cellMask] = in.graph.Dominators(cell, sound); !in.answers[cell&cellMask].Empty() {
			sound = sound.Without(cell)
		}
	}
	return mustPlay.And(sound)
}

// withAnswers adds to a proof's cells what answers the pruned moves among them.
func (in *inferior) withAnswers(cells, pruned set) set {
	for cell := range pruned.Cells() {
		if answers := in.answers[cell&cellMask]; !answers.Meets(cells) {
			cells = cells.With(answers.First())
		}
	}
	return cells
}
