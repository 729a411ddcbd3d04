// Package side11 is all that knows the width of a board's bitboard: fill-in, H-search, the
// network's input and cache, and the solver. This one has 128 bits, for boards up to 11x11.
// Its wider copies differ only in this file.
package side11

import "bitply/bitboard"

const (
	maxSide  = bitboard.HexStride
	stride   = bitboard.HexStride
	setWords = 2
	// cellMask changes no cell's number. It spares a check of an array's bounds.
	cellMask = 127
	// maxGroups is above the 41 separate groups that one player has room for. 19x19 has 121.
	maxGroups = 64
)

type (
	set = bitboard.Set128
	// index has room for capacity + maxGroups numbers, and two more.
	index = uint8
	// groupSet holds numbers below maxGroups.
	groupSet = bitboard.Set64
)

func only(cell int) set               { return bitboard.Cell128(cell) }
func join(words [setWords]uint64) set { return bitboard.Join128(words) }
