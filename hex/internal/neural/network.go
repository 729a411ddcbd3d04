// Package neural runs the policy and value network: a residual stack of 7-cell
// convolutions in 8-bit arithmetic, trained by hex/selfplay.
package neural

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"slices"
	"sync"
)

// A network's file has these bytes. Version 1 lacks the channels and planes, which are 32 and 16.
//
//	8 4      the magic, the version
//	4 4 4    the numbers of blocks, of channels C, and of input planes
//	         the stem, a layer over the planes
//	         each block: a dense layer in every second one, then two layers
//	2C 4     the policy's int16 weights; their float32 scale
//	         the value's dense layer, then its C float32 weights and bias
//	4        the CRC-32 of all before it, which Python can write unaided
//
// A layer is its weights, then C int16 each of gains, biases and scales. A dense layer is
// 2C × C float32 weights by input, then C biases.
const (
	magic   = "BITPLYNN"
	version = 2

	maxChannels = 96
	maxBlocks   = 64
	maxBytes    = 16 << 20
)

// Network holds the weights. Threads can share it.
type Network struct {
	// Checksum tells one network from another.
	Checksum uint32

	slabs int // of the trunk's channels
	// layers has the stem, then each block's two, whose result is added to the stream.
	layers []layer
	// pools lets the whole board shift the bias of a block's first layer. It is nil for
	// every other block.
	pools       []*dense
	policy      []values
	policyScale float32
	valueHidden dense
	valueOut    []float32 // the last is the bias

	packing sync.Mutex
	packed  map[*Kernel]*convolver
}

// dense is a fully connected layer from each channel's mean, then each one's maximum,
// to a unit for each channel.
type dense struct {
	weights []float32 // by input
	bias    []float32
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

// shape is a file's header after its version.
type shape struct{ blocks, channels, planes uint32 }

// Parse reads a network from the bytes of its file, which must not change afterwards.
func Parse(data []byte) (*Network, error) {
	if len(data) < len(magic)+12 || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("it is not a network of bitply's")
	}
	body := data[:len(data)-4]
	d := &decoder{rest: body[len(magic):]}
	found, s := d.uint32(), shape{blocks: d.uint32(), channels: 32, planes: 16}
	if found >= 2 {
		s.channels, s.planes = d.uint32(), d.uint32()
	}
	n := &Network{Checksum: binary.LittleEndian.Uint32(data[len(body):]), packed: map[*Kernel]*convolver{}}
	inSlabs := func(count, most uint32) bool { return count > 0 && count <= most && count%slabChannels == 0 }
	switch {
	case found < 1 || found > version:
		return nil, fmt.Errorf("it has format version %d, and this release reads 1 to %d", found, version)
	case len(data) > maxBytes || s.blocks > maxBlocks:
		return nil, fmt.Errorf("it is over the limit of %d MB and %d blocks", maxBytes>>20, maxBlocks)
	case crc32.ChecksumIEEE(body) != n.Checksum:
		return nil, errors.New("its checksum is wrong: it is truncated or altered")
	case !inSlabs(s.channels, maxChannels):
		return nil, fmt.Errorf("it has %d channels, and this release runs multiples of %d up to %d", s.channels, slabChannels, maxChannels)
	case !inSlabs(s.planes, Planes):
		return nil, fmt.Errorf("it reads %d input planes, and this release has %d", s.planes, Planes)
	}
	if n.decode(d, s); d.short || len(d.rest) > 0 {
		return nil, errors.New("its contents disagree with its counts of blocks and channels")
	}
	// The kernels agree only while a product of 16 bits cannot overflow.
	negative := func(v values) bool { return slices.Min(v[:]) < 0 }
	for _, l := range n.layers {
		if slices.ContainsFunc(l.gain, negative) || slices.ContainsFunc(l.scale, negative) {
			return nil, errors.New("it has a negative gain or scale")
		}
	}
	return n, nil
}

func (n *Network) decode(d *decoder, s shape) {
	n.slabs = int(s.channels) / slabChannels
	n.layers = append(make([]layer, 0, 1+2*s.blocks), d.layer(int(s.planes)/slabChannels, n.slabs))
	n.layers[0].bordered = true
	n.pools = make([]*dense, s.blocks)
	for block := range n.pools {
		if block%2 == 1 {
			n.pools[block] = new(d.dense(int(s.channels)))
		}
		n.layers = append(n.layers, d.layer(n.slabs, n.slabs), d.layer(n.slabs, n.slabs))
	}
	n.policy, n.policyScale = d.values(n.slabs), d.floats(1)[0]
	n.valueHidden, n.valueOut = d.dense(int(s.channels)), d.floats(int(s.channels)+1)
}

// decoder reads zeros past the end of its bytes.
type decoder struct {
	rest  []byte
	short bool
}

func (d *decoder) take(count int) (taken []byte) {
	if count > len(d.rest) {
		d.rest, d.short = make([]byte, count), true
	}
	taken, d.rest = d.rest[:count], d.rest[count:]
	return taken
}

func (d *decoder) uint32() uint32 { return binary.LittleEndian.Uint32(d.take(4)) }

func (d *decoder) floats(count int) []float32 {
	floats, data := make([]float32, count), d.take(4*count)
	for i := range floats {
		floats[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return floats
}

func (d *decoder) values(slabs int) []values {
	all, data := make([]values, slabs, even(slabs)), d.take(2*slabs*slabChannels)
	for i := range slabs * slabChannels {
		all[i/slabChannels][i%slabChannels] = int16(binary.LittleEndian.Uint16(data[2*i:]))
	}
	return all
}

func (d *decoder) layer(inputs, outputs int) layer {
	weights := d.take(taps * inputs * outputs * slabChannels * slabChannels)
	return layer{inputs: inputs, outputs: outputs, weights: weights, gain: d.values(outputs), bias: d.values(outputs), scale: d.values(outputs)}
}

func (d *decoder) dense(channels int) dense {
	return dense{weights: d.floats(2 * channels * channels), bias: d.floats(channels)}
}

// packedFor packs the weights when a kernel first needs them, so a move that needs no
// evaluation does not pay for it.
func (n *Network) packedFor(k *Kernel) *convolver {
	n.packing.Lock()
	defer n.packing.Unlock()
	if n.packed[k] == nil {
		n.packed[k] = new(k.pack(n.layers))
	}
	return n.packed[k]
}

// MultiplyAdds returns how many the convolutions need for each cell of a board.
func (n *Network) MultiplyAdds() (count int) {
	for _, l := range n.layers {
		count += len(l.weights)
	}
	return count
}
