//go:build !purego

package neural

// The amx kernel multiplies 16 places by 64 inputs by 16 outputs in one instruction. It first
// gathers each place's channels together. The taps in one row of the kernel are then one run of
// bytes, whatever the network's width, and it takes that run 64 bytes at a time.

import (
	"slices"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/unix"
)

const (
	pieceChunks = 4  // make one tile register of weights
	groupPlaces = 32 // are multiplied together
	mostPieces  = 11 // for the widest network
)

// tapRows has the first tap of each row of the kernel, and then the end.
var tapRows = [...]int{0, 2, 5, taps}

func amxKernels(heads heads) []*Kernel {
	// Linux grants the tile registers only to a process that asks.
	const requestPermission, tileData = 0x1023, 18
	if !cpuid.CPU.Supports(cpuid.AMXTILE, cpuid.AMXINT8) {
		return nil
	} else if _, _, errno := unix.RawSyscall(unix.SYS_ARCH_PRCTL, requestPermission, tileData, 0); errno != 0 {
		return nil
	}
	return []*Kernel{{Name: "amx", pack: packAMX, heads: heads}}
}

// arrangeAMX leaves room for the last group to run past the board.
func arrangeAMX(j *job, columns, rows int) {
	j.set(columns, rows)
	j.gathered = zeroed(j.gathered, (j.places+groupPlaces+pieceChunks)*maxSlabs)
	j.sums = zeroed(j.sums, j.places+groupPlaces)
}

// piecesOf returns a slab of outputs' weights, with zeros after each row of taps to fill its last piece.
func (l *layer) piecesOf(outputs int) (chunks []chunk) {
	chunks = make([]chunk, 0, (l.inputs*taps+3*pieceChunks)&^(pieceChunks-1))
	for tap := range taps {
		for inputs := range l.inputs {
			chunks = append(chunks, l.chunk(tap, inputs, outputs))
		}
		for slices.Contains(tapRows[:], tap+1) && len(chunks)%pieceChunks != 0 {
			chunks = append(chunks, chunk{})
		}
	}
	return chunks
}

func packAMX(layers []layer) convolver {
	packed := make([][][]chunk, len(layers))
	for i := range layers {
		for outputs := range even(layers[i].outputs) { // nothing reads a spare slab's outputs
			packed[i] = append(packed[i], layers[i].piecesOf(min(outputs, layers[i].outputs-1)))
		}
	}
	return convolver{arrangeAMX, func(layer int, j *job) {
		inputs := layers[layer].inputs
		for slab := range inputs {
			for place := range j.in[slab*j.places:][:j.places] {
				j.gathered[place*inputs+slab] = j.in[slab*j.places+place]
			}
		}
		// Each piece's inputs lie so many bytes from those of its place.
		pieces := make([]int32, 0, mostPieces)
		for row, first := range tapRows[:3] {
			for slab := 0; slab < (tapRows[row+1]-first)*inputs; slab += pieceChunks {
				pieces = append(pieces, j.offsets[first]*int32(inputs)+int32(slab*slabChannels))
			}
		}
		for two := range slices.Chunk(packed[layer], 2) {
			multiplyAMX(j.sums[j.first():j.places-j.first()], &j.gathered[j.first()*inputs], inputs*slabChannels, &two[0][0], &two[1][0], pieces)
			finishAMX(j)
			j.skip(2)
		}
	}}
}

// multiplyAMX sets the sums of two slabs, for whole groups of places whose inputs are pitch bytes apart.
//
//go:noescape
func multiplyAMX(sums [][2 * slabChannels]int32, in *activations, pitch int, first, second *chunk, pieces []int32)
