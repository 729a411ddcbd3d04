// Package neural runs the policy and value network: a residual stack of 7-cell
// convolutions in 8-bit arithmetic, trained by hex/train.
package neural

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"bitply/hex/internal/planes"
)

// The file's layout is described in docs/formats.md.
const (
	magic   = "BITPLYNN"
	version = 1

	channels  = 32
	pooled    = 2 * channels // each channel's mean, then its maximum
	hidden    = 32           // units in the value head
	maxBlocks = 64
	maxBytes  = 2 << 20
)

// Network holds the weights. Threads can share it.
type Network struct {
	// Checksum tells one network from another.
	Checksum uint32

	stem        layer
	blocks      []block
	policy      [channels]int16
	policyScale float32
	valueHidden dense
	valueOut    [hidden + 1]float32 // the last is the bias
}

// block adds the result of two layers to the stream. A pooling block also lets
// the whole board shift the first layer's bias.
type block struct {
	pool          *dense
	first, second layer
}

// dense is a fully connected layer over the pooled channels.
type dense struct {
	weights [pooled][hidden]float32
	bias    [hidden]float32
}

// Load reads a network's file.
func Load(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, err
	}
	n, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("cannot use the network %s: %w", path, err)
	}
	return n, nil
}

// Parse reads a network from the bytes of its file.
func Parse(data []byte) (*Network, error) {
	const header = len(magic) + 8
	order := binary.LittleEndian
	if len(data) < header+4 || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("it is not a network of bitply's")
	}
	body, blocks := data[:len(data)-4], order.Uint32(data[len(magic)+4:])
	n := &Network{Checksum: order.Uint32(data[len(body):])}
	switch found := order.Uint32(data[len(magic):]); {
	case found != version:
		return nil, fmt.Errorf("it has format version %d, and this release reads %d", found, version)
	case len(data) > maxBytes || blocks > maxBlocks:
		return nil, fmt.Errorf("it is over the limit of %d MB and %d blocks", maxBytes>>20, maxBlocks)
	case crc32.ChecksumIEEE(body) != n.Checksum:
		return nil, errors.New("its checksum is wrong: it is truncated or altered")
	}

	d := &decoder{rest: body[header:]}
	d.layer(&n.stem, planes.Count)
	n.blocks = make([]block, blocks)
	for i := range n.blocks {
		b := &n.blocks[i]
		if i%2 == 1 {
			b.pool = new(dense)
			d.dense(b.pool)
		}
		d.layer(&b.first, channels)
		d.layer(&b.second, channels)
	}
	d.read(n.policy[:], &n.policyScale)
	d.dense(&n.valueHidden)
	d.read(n.valueOut[:])
	if d.err != nil || len(d.rest) > 0 {
		return nil, errors.New("its contents disagree with its count of blocks")
	}
	return n, nil
}

type decoder struct {
	rest []byte
	err  error
}

func (d *decoder) read(targets ...any) {
	for _, target := range targets {
		// Decode panics on a slice of int8 if it is given more bytes than it needs.
		taken, err := binary.Decode(d.rest[:min(binary.Size(target), len(d.rest))], binary.LittleEndian, target)
		d.rest, d.err = d.rest[taken:], errors.Join(d.err, err)
	}
}

func (d *decoder) layer(l *layer, inputs int) {
	*l = newLayer(inputs)
	d.read(l.weights, l.gain[:], l.bias[:], l.scale[:])
	// The kernels agree only while a product of 16 bits cannot overflow.
	if slices.Min(l.gain[:]) < 0 || slices.Min(l.scale[:]) < 0 {
		d.err = errors.New("negative multiplier")
	}
}

func (d *decoder) dense(l *dense) {
	for i := range l.weights {
		d.read(l.weights[i][:])
	}
	d.read(l.bias[:])
}

// MultiplyAdds returns how many the convolutions need for each cell of a board.
func (n *Network) MultiplyAdds() int {
	return taps * channels * (planes.Count + 2*channels*len(n.blocks))
}
