package engine

import (
	"slices"

	"bitply/bitboard"
	"bitply/dc3"
	"bitply/search"
)

// solution holds the result of every 5x4 position, for either side to move.
type solution struct {
	number []int32 // by set of squares
	sets   []bitboard.Set64
	plies  [2][]int8 // by colour to move: the distance plus 1, or 0 for a draw
}

// solvePlainly is a plain retrograde analysis of 5x4, in which the given positions are
// draws. It shares nothing with the tablebase.
func solvePlainly(drawn []dc3.Position) *solution {
	grid := dc3.Small.Grid()
	s := &solution{number: make([]int32, grid.All()+1)}
	for set := range grid.All() + 1 {
		if set.Count() == dc3.PiecesPerSide {
			s.number[set], s.sets = int32(len(s.sets)), append(s.sets, set)
		}
	}
	hasLine := make([]bool, len(s.sets))
	for i, set := range s.sets {
		hasLine[i] = grid.HasThree(set)
	}

	// open counts the moves not yet known to lose; below 0, the result is fixed.
	open := make([]int8, len(s.sets)*len(s.sets))
	plies := make([]int8, len(open))
	var ended []int32
	for a, own := range s.sets {
		for b, other := range s.sets {
			i := a*len(s.sets) + b
			if open[i] = -1; own&other != 0 || hasLine[a] {
				continue
			}
			free := grid.All() &^ (own | other)
			moves := (grid.North(own) & free).Count() + (grid.South(own) & free).Count() + (grid.East(own) & free).Count() + (grid.West(own) & free).Count()
			if hasLine[b] || moves == 0 {
				plies[i], ended = 1, append(ended, int32(i))
			} else {
				open[i] = int8(moves)
			}
		}
	}
	opens, queues := [2][]int8{open, slices.Clone(open)}, [2][]int32{ended, ended}
	s.plies = [2][]int8{plies, slices.Clone(plies)}
	for _, p := range drawn {
		opens[p.Turn()][s.index(p.Pieces(p.Turn()), p.Pieces(p.Turn().Other()))] = -1
	}

	for distance := int8(1); len(queues[0])+len(queues[1]) > 0; distance++ {
		var next [2][]int32
		for turn, queue := range queues {
			open, plies := opens[1-turn], s.plies[1-turn]
			for _, i := range queue {
				own, other := s.sets[int(i)/len(s.sets)], s.sets[int(i)%len(s.sets)]
				for from := range other.Cells() {
					for to := range (grid.Around(bitboard.Cell64(from)) &^ (own | other)).Cells() {
						before := s.index(other^bitboard.Cell64(from)^bitboard.Cell64(to), own)
						if open[before] < 0 {
							continue
						}
						if open[before]--; distance%2 == 1 || open[before] == 0 {
							open[before], plies[before] = -1, distance+1
							next[1-turn] = append(next[1-turn], before)
						}
					}
				}
			}
		}
		queues = next
	}
	return s
}

func (s *solution) index(own, other bitboard.Set64) int32 {
	return s.number[own]*int32(len(s.sets)) + s.number[other]
}

// moves returns the result of each move in p, for the side that makes it.
func (s *solution) moves(p dc3.Position) map[dc3.Move]search.Score {
	scores := map[dc3.Move]search.Score{}
	for _, move := range p.AppendMoves(nil) {
		next := p.After(move)
		switch plies := int(s.plies[next.Turn()][s.index(next.Pieces(next.Turn()), next.Pieces(p.Turn()))]); {
		case plies == 0:
			scores[move] = search.Draw
		case plies%2 == 1:
			scores[move] = search.Win(plies)
		default:
			scores[move] = search.Loss(plies)
		}
	}
	return scores
}
