// Package circuit evaluates Hex as an electrical network. A player's cells, groups
// and edges are nodes, its connections are conductors, and the lower the
// resistance between its edges, the better it stands.
package circuit

import (
	"math"

	"bitply/bitboard"
	"bitply/hex/internal/board"
	"bitply/hex/internal/vc"
)

// The kinds of conductor.
const (
	cellTouchesCell = iota
	cellBridgesCell
	groupTouchesCell
	groupReachesCell
	edgeTouchesCell
	edgeReachesCell
	groupReachesGroup
	edgeReachesGroup
	groupNearsGroup // by a semi connection
	edgeNearsGroup
	Kinds
)

// Conductances gives each kind of conductor the value Base / (1 + Fade*size),
// where size is the number of cells that its connection needs.
type Conductances struct{ Base, Fade [Kinds]float64 }

const (
	maxNodes     = 128 // empty cells and groups together
	source, sink = 254, 255
)

type conductor struct{ high, low, kind, size uint8 }

// Network is one player's circuit. Empty cells are numbered first, in order, and
// groups after them, so that most conductors join nearby numbers.
type Network struct {
	nodes      int
	cells      bitboard.Set128
	conductors []conductor
}

// Set makes the network of a board's empty cells and a player's connections on it.
func (n *Network) Set(empty bitboard.Set128, connections *vc.Builder) {
	var node [256]uint8
	n.nodes, n.cells, n.conductors = 0, empty, n.conductors[:0]
	var earlier bitboard.Set128
	for cell := range empty.Cells() {
		node[cell] = uint8(n.nodes)
		for other := range board.Neighbours[cell].And(earlier).Cells() {
			n.conductors = append(n.conductors, conductor{node[cell], node[other], cellTouchesCell, 0})
		}
		for _, bridge := range vc.Bridges[cell] {
			if earlier.Has(bridge.To) && bridge.Between.Within(empty) {
				n.conductors = append(n.conductors, conductor{node[cell], node[bridge.To], cellBridgesCell, 0})
			}
		}
		n.nodes, earlier = n.nodes+1, earlier.With(cell)
	}
	node[vc.FirstAnchor], node[vc.FirstAnchor+1] = source, sink
	for anchor := 2; anchor < connections.Anchors(); anchor++ {
		node[vc.FirstAnchor+anchor] = uint8(n.nodes)
		n.nodes++
	}
	connections.Links(func(anchor, point, size int, full bool) {
		a, b := node[vc.FirstAnchor+anchor], node[point]
		n.conductors = append(n.conductors, conductor{max(a, b), min(a, b), kindOf(a >= source, point < vc.FirstAnchor, size, full), uint8(size)})
	})
}

func kindOf(fromEdge, toCell bool, size int, full bool) uint8 {
	kinds := [2]uint8{groupNearsGroup, edgeNearsGroup}
	switch {
	case toCell && size == 0:
		kinds = [2]uint8{groupTouchesCell, edgeTouchesCell}
	case toCell:
		kinds = [2]uint8{groupReachesCell, edgeReachesCell}
	case full:
		kinds = [2]uint8{groupReachesGroup, edgeReachesGroup}
	}
	if fromEdge {
		return kinds[1]
	}
	return kinds[0]
}

// Clone returns an independent copy.
func (n *Network) Clone() Network {
	return Network{n.nodes, n.cells, append([]conductor(nil), n.conductors...)}
}

// Meter solves networks. It is reused, and is not for two threads.
type Meter struct {
	matrix  [maxNodes][maxNodes]float32 // its lower triangle, then the Cholesky factor
	first   [maxNodes]uint8             // each row's first column that is not zero
	voltage [256]float32
	values  []float32 // by conductor
	current float32
}

// leak keeps the equations solvable where a node is cut off from both edges.
const leak = 1e-4

// Measure returns the logarithm of the conductance between the edges.
func (m *Meter) Measure(n *Network, c *Conductances) float64 {
	m.values = m.values[:0]
	for i := range n.nodes {
		clear(m.matrix[i][:i])
		m.matrix[i][i], m.first[i], m.voltage[i] = 2*leak, uint8(i), leak
	}
	for _, k := range n.conductors {
		value, low, high := float32(c.Base[k.kind]/(1+c.Fade[k.kind]*float64(k.size))), k.low&127, k.high&127
		m.values = append(m.values, value)
		m.matrix[low][low] += value
		if k.high == source {
			m.voltage[low] += value
		} else if k.high != sink {
			m.matrix[high][high] += value
			m.matrix[high][low] -= value
			m.first[high] = min(m.first[high], low)
		}
	}
	m.solve(n.nodes)
	m.voltage[source], m.voltage[sink], m.current = 1, 0, leak
	for i, k := range n.conductors {
		if k.high == sink {
			m.current += m.values[i] * m.voltage[k.low]
		}
	}
	return math.Log(float64(max(m.current, leak)))
}

// solve turns voltage from the currents fed in into the voltages. It keeps the
// reciprocals on the diagonal, and skips the zeros that start each row.
func (m *Meter) solve(nodes int) {
	for i := range nodes {
		row, first := &m.matrix[i], int(m.first[i])
		for j := first; j < i; j++ {
			from := max(first, int(m.first[j]))
			row[j] = (row[j] - dot(row[from:j], m.matrix[j][from:j])) * m.matrix[j][j]
		}
		row[i] = float32(1 / math.Sqrt(float64(max(row[i]-dot(row[first:i], row[first:i]), leak))))
		m.voltage[i] = (m.voltage[i] - dot(row[first:i], m.voltage[first:i])) * row[i]
	}
	for i := nodes - 1; i >= 0; i-- {
		m.voltage[i] *= m.matrix[i][i]
		for j := int(m.first[i]); j < i; j++ {
			m.voltage[j] -= m.matrix[i][j] * m.voltage[i]
		}
	}
}

// dot keeps two sums, since one addition must wait for the one before.
func dot(a, b []float32) float32 {
	var even, odd float32
	b = b[:len(a)]
	for i := 1; i < len(a); i += 2 {
		even += a[i-1] * b[i-1]
		odd += a[i] * b[i]
	}
	if len(a)%2 == 1 {
		even += a[len(a)-1] * b[len(a)-1]
	}
	return even + odd
}

// AddFlows adds, for the network last measured, the share of the current that
// passes through each empty cell.
func (m *Meter) AddFlows(n *Network, flows *[128]float32) {
	var byNode [256]float32
	for i, k := range n.conductors {
		flow := m.values[i] * (m.voltage[k.high] - m.voltage[k.low])
		flow = math.Float32frombits(math.Float32bits(flow) &^ (1 << 31))
		byNode[k.high] += flow
		byNode[k.low] += flow
	}
	node := 0
	for cell := range n.cells.Cells() {
		flows[cell] += byNode[node] / (2 * max(m.current, leak))
		node++
	}
}
