package tablebase

import (
	"context"
	"encoding/binary"
	"math/bits"
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"

	"bitply/bitboard"
	"bitply/dc3"
	"bitply/search"
)

// The solver works backwards from the end, one ply at a time, on two bit
// matrices with a row for the mover's orbit and a column for the opponent's set.
// A move changes the row and hands over the turn, so the positions that can
// reach a matrix are the OR of its transpose's neighbouring rows.
//
// The matrices are stored in strips of 64 column orbits. One strip of the
// transpose fits the second-level cache, where the OR then runs.
type solver struct {
	*index
	rows       int              // orbits, padded to whole blocks of 64
	notWon     []group          // legal positions not yet won for the mover
	lost       []group          // positions lost for the mover
	successors [][]setID        // by orbit: the sets one slide away, without a line
	lineMakers []bitboard.Set64 // by orbit: the squares where a slide makes a line
	sizes      []uint64         // by orbit
	perStrip   []stripState
	scratch    []scratch // by thread
}

type stripState struct {
	smallOrbits [2]uint64 // columns whose orbits have at most 2 sets, and 1 set
	runs        []run
	// decided has, for the last ply of each parity and each block of 64 rows, the
	// columns in which that ply decided a position.
	decided  [2][]uint64
	quarters [drawSlot + 1]uint64
}

type scratch struct {
	transposed []group
	stirred    []bool // by row
	gaps       []byte // of the run in hand
	last       int    // its last position
	packer     packer
}

// run lists the positions of one strip that are to be stored with one value. Each is
// the mover's orbit<<8 | place, and is kept as a varint of its distance from the last.
type run struct {
	value byte
	gaps  []byte
}

// Solve computes a board's tablebase in memory, on every core. The 7x6 board
// needs 1 GB. If progress is not nil, it hears of each finished ply.
func Solve(ctx context.Context, board dc3.Board, progress func(plies int)) (*Tablebase, error) {
	s := newSolver(indexes[board]())
	if err := s.eachStrip(ctx, s.seed); err != nil {
		return nil, err
	}
	for ply := 1; ply == 1 || s.count(ply-1) > 0; ply++ {
		if err := s.eachStrip(ctx, func(strip int, w *scratch) { s.step(ply, strip, w) }); err != nil {
			return nil, err
		}
		if progress != nil {
			progress(ply)
		}
	}
	if err := s.eachStrip(ctx, s.collectDraws); err != nil {
		return nil, err
	}
	if board == dc3.Large {
		s.notWon, s.lost = nil, nil
		runtime.GC() // so that the file takes their place in memory
	}
	return s.encode(ctx, board)
}

func newSolver(x *index) *solver {
	s := &solver{index: x, rows: 64 * x.strips(), perStrip: make([]stripState, x.strips())}
	s.notWon, s.lost = make([]group, s.rows*x.strips()), make([]group, s.rows*x.strips())
	var all []setID // one array, so that the rows' lists lie in order
	ends := []int{0}
	for orbit := range x.orbits() {
		set := x.images[orbit*symmetries]
		var lineMakers bitboard.Set64
		for from := range set.Cells() {
			for to := range (x.grid.Around(bitboard.Cell64(from)) &^ set).Cells() {
				if moved := set ^ bitboard.Cell64(from) ^ bitboard.Cell64(to); x.grid.HasThree(moved) {
					lineMakers |= bitboard.Cell64(to)
				} else {
					all = append(all, x.id(moved))
				}
			}
		}
		s.lineMakers = append(s.lineMakers, lineMakers)
		ends = append(ends, len(all))
		size := x.size(orbit)
		s.sizes = append(s.sizes, uint64(size))
		for i, most := range [2]int{2, 1} {
			if size <= most {
				s.perStrip[orbit/64].smallOrbits[i] |= 1 << (orbit % 64)
			}
		}
	}
	for orbit := range x.orbits() {
		s.successors = append(s.successors, all[ends[orbit]:ends[orbit+1]])
	}
	for strip := range s.perStrip {
		s.perStrip[strip].decided = [2][]uint64{make([]uint64, x.strips()), make([]uint64, x.strips())}
	}
	for range runtime.GOMAXPROCS(0) {
		s.scratch = append(s.scratch, scratch{transposed: make([]group, s.rows), stirred: make([]bool, s.rows)})
	}
	return s
}

func (s *solver) eachStrip(ctx context.Context, work func(strip int, w *scratch)) error {
	var next atomic.Int64
	search.RunThreads(len(s.scratch), func(thread int) {
		w := s.scratch[thread] // a copy, so that threads share no cache line
		for strip := int(next.Add(1) - 1); strip < s.strips() && ctx.Err() == nil; strip = int(next.Add(1) - 1) {
			work(strip, &w)
		}
		s.scratch[thread] = w
	}, nil)
	return ctx.Err()
}

// seed marks the legal positions, those with no move, and the wins by a line.
func (s *solver) seed(strip int, w *scratch) {
	var columns group
	var holding [64]group // by square: the columns with a piece on it
	for i, set := range s.images[strip*64*symmetries : min(len(s.images), (strip+1)*64*symmetries)] {
		columns[i%symmetries] |= 1 << (i / symmetries)
		for square := range set.Cells() {
			holding[square][i%symmetries] |= 1 << (i / symmetries)
		}
	}
	for orbit := range s.orbits() {
		own := s.images[orbit*symmetries]
		legal := columns
		for square := range own.Cells() {
			legal = legal.andNot(holding[square])
		}
		blocked, notWon := legal, legal
		for square := range (s.grid.Around(own) &^ own).Cells() {
			blocked = blocked.and(holding[square])
		}
		for square := range s.lineMakers[orbit].Cells() {
			notWon = notWon.and(holding[square])
		}
		s.notWon[strip*s.rows+orbit], s.lost[strip*s.rows+orbit] = notWon, blocked
		won := legal.andNot(notWon)
		s.decide(0, strip, orbit, &blocked, w)
		s.decide(1, strip, orbit, &won, w)
	}
}

// step finds the wins of an odd ply, which can move to a lost position, or the
// losses of an even ply, which cannot move to a position that is not won.
func (s *solver) step(ply, strip int, w *scratch) {
	source := s.notWon
	if ply%2 == 1 {
		source = s.lost
	}
	for block := range s.strips() {
		transpose((*[64]group)(w.transposed[64*block:]), (*[64]group)(source[block*s.rows+64*strip:]))
	}
	words := unsafe.Slice(&w.transposed[0][0], symmetries*s.rows)
	notWon, lost := s.notWon[strip*s.rows:], s.lost[strip*s.rows:]
	decided := s.perStrip[strip].decided[ply%2]
	clear(decided)
	if ply > densePlies {
		s.stir(ply, strip, w.stirred)
	}
	for orbit, successors := range s.successors {
		if ply > densePlies && !w.stirred[orbit] {
			continue
		}
		// Word by word, since Go would copy whole groups through memory.
		n, l := &notWon[orbit], &lost[orbit]
		a, b, c, d := n[0]&^l[0], n[1]&^l[1], n[2]&^l[2], n[3]&^l[3]
		if a|b|c|d == 0 {
			continue
		}
		ra, rb, rc, rd := gather(words, successors)
		changed := n
		if ply%2 == 0 {
			changed, ra, rb, rc, rd = l, ^ra, ^rb, ^rc, ^rd
		}
		if a, b, c, d = a&ra, b&rb, c&rc, d&rd; a|b|c|d != 0 {
			changed[0], changed[1], changed[2], changed[3] = changed[0]^a, changed[1]^b, changed[2]^c, changed[3]^d
			decided[orbit/64] |= a | b | c | d
			s.decide(ply, strip, orbit, &group{a, b, c, d}, w)
		}
	}
	s.keepRun(ply, strip, w)
}

// densePlies is how many plies decide so much that it is quicker to look at every row.
const densePlies = 10

// stir marks a strip's rows that have a move to what the last ply decided. No other can
// change. A slide can be undone, so an orbit's successors are its predecessors too.
func (s *solver) stir(ply, strip int, stirred []bool) {
	clear(stirred)
	for block := range s.perStrip {
		for row := range bitboard.Set64(s.perStrip[block].decided[1-ply%2][strip]).Cells() {
			for _, id := range s.successors[64*block+row] {
				stirred[id/symmetries] = true
			}
		}
	}
}

// gather ORs the rows of some sets. A set's symmetry permutes its orbit's words.
func gather(words []uint64, sets []setID) (a, b, c, d uint64) {
	for _, id := range sets {
		row := (*group)(words[id&^3:])
		a |= row[id&3]
		b |= row[id&3^1]
		c |= row[id&3^2]
		d |= row[id&3^3]
	}
	return a, b, c, d
}

func (s *solver) collectDraws(strip int, w *scratch) {
	for orbit := range s.orbits() {
		at := strip*s.rows + orbit
		drawn := s.notWon[at].andNot(s.lost[at])
		s.decide(drawSlot, strip, orbit, &drawn, w)
	}
	s.keepRun(drawSlot, strip, w)
}

// decide counts positions that end in ply plies, and records those to be stored.
func (s *solver) decide(ply, strip, orbit int, positions *group, w *scratch) {
	state := &s.perStrip[strip]
	for symmetry, word := range positions {
		if word == 0 {
			continue
		}
		// A column of a smaller orbit repeats, so it counts a half or a quarter.
		quarters := 4*bits.OnesCount64(word) - 2*bits.OnesCount64(word&state.smallOrbits[0]) - bits.OnesCount64(word&state.smallOrbits[1])
		state.quarters[ply] += uint64(quarters) * s.sizes[orbit]
		for ; word != 0 && ply >= farPlies && ply%2 == 1; word &= word - 1 {
			position := orbit<<8 | symmetry<<6 | bits.TrailingZeros64(word)
			w.gaps, w.last = binary.AppendUvarint(w.gaps, uint64(position-w.last)), position
		}
	}
}

func (s *solver) keepRun(value, strip int, w *scratch) {
	if len(w.gaps) > 0 {
		s.perStrip[strip].runs = append(s.perStrip[strip].runs, run{byte(value), slices.Clone(w.gaps)})
	}
	w.gaps, w.last = w.gaps[:0], 0
}

// count returns the number of positions, symmetric ones included, at a distance.
func (s *solver) count(ply int) uint64 {
	var quarters uint64
	for strip := range s.perStrip {
		quarters += s.perStrip[strip].quarters[ply]
	}
	return quarters / 4
}
