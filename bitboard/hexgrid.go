package bitboard

import "math/bits"

// HexStride is the distance between rows of a hexagonal grid of any size, and
// so its greatest width and height. One stride makes every shift a constant.
//
//	    0   1   2 ..  10      Cell (x, y) is y*HexStride + x, and touches
//	 11  12  13 ..  21        (x±1, y), (x, y±1), (x+1, y+1) and (x-1, y-1).
//	22  23  24 ..  32
const HexStride = 11

// 121 cells leave no room for a guard column, so sideways shifts are masked.
const (
	firstColumn = (1<<(HexStride*HexStride) - 1) / (1<<HexStride - 1)
	lastColumn  = firstColumn << (HexStride - 1)

	firstLo, firstHi uint64 = firstColumn & (1<<64 - 1), firstColumn >> 64
	lastLo, lastHi   uint64 = lastColumn & (1<<64 - 1), lastColumn >> 64
)

// HexGrow returns s with all its neighbours. The caller masks the result with
// its board.
func (s Set128) HexGrow() Set128 {
	eastLo := s.Lo | s.Lo<<1&^firstLo
	eastHi := s.Hi | (s.Hi<<1|s.Lo>>63)&^firstHi
	westLo := s.Lo | (s.Lo>>1|s.Hi<<63)&^lastLo
	westHi := s.Hi | s.Hi>>1&^lastHi
	return Set128{
		eastLo | westLo | eastLo<<HexStride | westLo>>HexStride | westHi<<(64-HexStride),
		eastHi | westHi | eastHi<<HexStride | westHi>>HexStride | eastLo>>(64-HexStride),
	}
}

// HexTouches returns the cells with at least one neighbour in s, and those with
// at least two. The caller masks the results with its board.
func (s Set128) HexTouches() (once, twice Set128) {
	east := Set128{s.Lo << 1 &^ firstLo, (s.Hi<<1 | s.Lo>>63) &^ firstHi}
	west := Set128{(s.Lo>>1 | s.Hi<<63) &^ lastLo, s.Hi >> 1 &^ lastHi}
	above, below := rowDown(s.Or(east)), rowUp(s.Or(west))
	beside := east.Or(west)
	twice = east.And(west).Or(rowDown(s.And(east))).Or(rowUp(s.And(west)))
	twice = twice.Or(above.And(below)).Or(beside.And(above.Or(below)))
	return beside.Or(above).Or(below), twice
}

func rowDown(s Set128) Set128 {
	return Set128{s.Lo << HexStride, s.Hi<<HexStride | s.Lo>>(64-HexStride)}
}
func rowUp(s Set128) Set128 { return Set128{s.Lo>>HexStride | s.Hi<<(64-HexStride), s.Hi >> HexStride} }

// HexFlood returns the cells of within that are joined to s through within.
func (s Set128) HexFlood(within Set128) Set128 {
	reached, _ := flood(s, within, Set128{})
	return reached
}

// HexJoins reports whether a chain of cells in within leads from s to another set.
func (s Set128) HexJoins(to, within Set128) bool {
	if !to.Meets(within) {
		return false
	}
	_, joined := flood(s, within, to)
	return joined
}

// flood stops early when it meets goal. It spells out the shifts, since HexGrow
// is too large to inline, and chains them so that one round goes further.
func flood(seed, within, goal Set128) (reached Set128, joined bool) {
	lo, hi := seed.Lo&within.Lo, seed.Hi&within.Hi
	runLo, runHi := within.Lo&^firstLo, within.Hi&^firstHi
	for {
		oldLo, oldHi := lo, hi

		// An addition's carry runs east along a whole row of stones at once.
		stepLo, stepHi := lo<<1&runLo, (hi<<1|lo>>63)&runHi
		sumLo, carry := bits.Add64(runLo, stepLo, 0)
		sumHi, _ := bits.Add64(runHi, stepHi, carry)
		lo |= stepLo | runLo&^sumLo
		hi |= stepHi | runHi&^sumHi

		eastLo, eastHi := lo|lo<<1&^firstLo, hi|(hi<<1|lo>>63)&^firstHi
		westLo, westHi := lo|(lo>>1|hi<<63)&^lastLo, hi|hi>>1&^lastHi
		lo = within.Lo & (westLo | eastLo<<HexStride | westLo>>HexStride | westHi<<(64-HexStride))
		hi = within.Hi & (westHi | eastHi<<HexStride | westHi>>HexStride | eastLo>>(64-HexStride))

		if lo&goal.Lo|hi&goal.Hi != 0 {
			return Set128{lo, hi}, true
		}
		if (lo^oldLo)|(hi^oldHi) == 0 {
			return Set128{lo, hi}, false
		}
	}
}
