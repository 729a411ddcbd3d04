package side11

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// A checkpoint's bytes are:
//
//	8 4 4     the magic, the version, the words w of a set; then each node:
//	  8 4 4     the Zobrist key; the float32 proof and disproof numbers, one of which is 0 if it is solved
//	  4 4 8w    its work; if it is solved, the winning move and the cells that the proof needs
//	8         the checksum of all before it
const checkpointMagic = "BITPLYSV"

var checkpointHeader = append([]byte(checkpointMagic), 1, 0, 0, 0, setWords, 0, 0, 0)

// A checkpoint holds the costliest nodes. The rest are soon found again.
const (
	worthSaving = 16
	mostSaved   = 1 << 20
)

// saved is a node without what an expansion gives.
type saved struct {
	Key             uint64
	Proof, Disproof float32
	Work, Move      uint32
	Cells           [setWords]uint64
}

// Checkpoint implements [core.Solver].
func (s *Solver) Checkpoint() []byte {
	var nodes []saved
	for n := range s.store.nodes.All() {
		if n.work >= worthSaving {
			nodes = append(nodes, saved{n.key, n.proof, n.disproof, n.work, uint32(n.ranked[0]), n.cells.Words()})
		}
	}
	slices.SortFunc(nodes, func(a, b saved) int { return cmp.Compare(b.Work, a.Work) })
	data, _ := binary.Append(slices.Clone(checkpointHeader), binary.LittleEndian, nodes[:min(len(nodes), mostSaved)]) // the size is fixed
	return binary.LittleEndian.AppendUint64(data, xxhash.Sum64(data))
}

// Resume implements [core.Solver].
func (s *Solver) Resume(data []byte) error {
	body := data[:max(len(data)-8, 0)]
	records, sameWidth := bytes.CutPrefix(body, checkpointHeader)
	switch {
	case !bytes.HasPrefix(data, []byte(checkpointMagic)):
		return errors.New("it holds no checkpoint of bitply's")
	case !bytes.HasPrefix(data, checkpointHeader[:len(checkpointMagic)+4]):
		return errors.New("it has another format version")
	case xxhash.Sum64(body) != binary.LittleEndian.Uint64(data[len(body):]):
		return errors.New("it fails its checksum")
	case !sameWidth:
		return errors.New("it is for another size of board")
	}
	nodes := make([]saved, len(records)/binary.Size(saved{}))
	if _, err := binary.Decode(records, binary.LittleEndian, nodes); err != nil {
		return err
	}
	// The costliest come last, in case the table is too small for all.
	for _, n := range slices.Backward(nodes) {
		s.store.keep(&node{
			key: n.Key, proof: n.Proof, disproof: n.Disproof, work: n.Work,
			cells: join(n.Cells), ranked: [rankedMoves]index{index(n.Move)},
		})
	}
	return nil
}
