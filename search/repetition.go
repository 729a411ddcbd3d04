package search

import "slices"

// Repetition has two parts, which the table must treat differently.
//
// A position that the game has seen twice is a draw wherever the search meets
// it. That holds on every path, so it may enter the table, but only for searches
// with the same twice-seen positions: their hash salts every table key.
//
// A position that recurs on the search's own path is cut off: by the table if
// that can answer, and otherwise as a draw, since a shortest win never repeats.
// That draw holds for this path only, so a score that depends on it
// stays out of the table until the search is back at the position
// that recurred. This path dependence is known as the graph-history interaction problem.

// independent marks a score that depends on no position of the path.
const independent = MaxPly + 1

// filterSize keeps the filter in the first-level cache, and mostly empty.
const filterSize = 4096

// repetitions is one thread's record of the positions that would draw.
type repetitions struct {
	seenTwice []uint64 // sorted
	path      [MaxPly + 2]uint64
	// filter counts the keys above by their low bits, so most nodes scan nothing.
	filter [filterSize]uint8
}

// seenTwice returns the sorted keys that the game has met at least twice, and
// their hash.
func seenTwice(root Root) (keys []uint64, salt uint64) {
	if !root.Cyclic {
		return nil, 0
	}
	slices.Sort(root.Repeated)
	for _, key := range root.Repeated {
		// Hashed again, or XOR would cancel the pieces that positions share.
		salt ^= ZobristKey("seen twice", int(key))
	}
	return root.Repeated, salt
}

func (r *repetitions) reset(seenTwice []uint64) {
	r.seenTwice = seenTwice
	clear(r.filter[:])
	for _, key := range seenTwice {
		r.filter[key%filterSize] = 1
	}
}

func (r *repetitions) enter(ply int, key uint64) {
	r.path[ply] = key
	r.filter[key%filterSize]++
}

func (r *repetitions) leave(key uint64) { r.filter[key%filterSize]-- }

func (r *repetitions) suspects(key uint64) bool { return r.filter[key%filterSize] != 0 }

func (r *repetitions) isThird(key uint64) bool {
	_, found := slices.BinarySearch(r.seenTwice, key)
	return found
}

// cycleStart returns the earlier ply with the same position, or independent.
func (r *repetitions) cycleStart(ply int, key uint64) int {
	for earlier := ply - 2; earlier >= 0; earlier -= 2 {
		if r.path[earlier] == key {
			return earlier
		}
	}
	return independent
}
