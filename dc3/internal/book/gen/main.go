// Gen writes the book. It needs the 7x6 tablebase, and always gives the same bytes.
package main

import (
	"cmp"
	"flag"
	"io"
	"log"
	"slices"

	"bitply/dc3"
	"bitply/dc3/internal/book"
	"bitply/dc3/internal/plan"
	"bitply/dc3/tablebase"
	"bitply/search"
	"bitply/search/atomicfile"
)

// sweeps is how many plies ahead, at least, a trap is seen.
const sweeps = 40

func main() {
	dir := flag.String("tablebase-dir", "", "the folder with the 7x6 tablebase")
	output := flag.String("o", "book.bin", "the file to write")
	flag.Parse()
	g := generator{tb: tablebase.NewLibrary(*dir, check).For(dc3.Large), values: map[uint32]byte{}, listed: map[uint32]bool{}}

	keys, draws := g.walkDraws()
	g.chooseTraps(keys, draws)
	g.addLongWins()
	packed := book.Pack(g.values)
	check(atomicfile.Write(*output, func(w io.Writer) error {
		_, err := w.Write(packed)
		return err
	}))
	log.Printf("%d draws and %d losses in %d bytes", len(draws), len(g.values)-len(draws), len(packed))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type generator struct {
	tb     *tablebase.Tablebase
	values map[uint32]byte
	// wins holds, by distance, the positions whose winning move the book must have.
	wins   [search.MaxPly][]dc3.Position
	listed map[uint32]bool // the keys of those
}

// draw is a drawn position's moves. Its holds are indexes, in the order of their keys.
type draw struct {
	holds []int32
	slips plan.Slips
}

// walkDraws returns the keys of the positions that drawing moves reach, nearest first.
func (g *generator) walkDraws() (keys []uint32, draws []draw) {
	positions, keys := []dc3.Position{dc3.Large.Start()}, []uint32{book.Key(dc3.Large.Start())}
	numbers := map[uint32]int32{keys[0]: 0}
	for i := 0; i < len(positions); i++ {
		x, err := plan.Expand(g.tb, positions[i])
		check(err)
		d := draw{slips: x.Slips}
		for _, p := range x.Holds {
			key := book.Key(p)
			number, met := numbers[key]
			if !met {
				number = int32(len(keys))
				numbers[key], keys, positions = number, append(keys, key), append(positions, p)
			}
			d.holds = append(d.holds, number)
		}
		slices.SortFunc(d.holds, func(a, b int32) int { return cmp.Compare(keys[a], keys[b]) })
		if draws = append(draws, d); x.Longest > book.SearchPlies {
			g.listLongWins(positions[i])
		}
	}
	return keys, draws
}

// chooseTraps plans over all the draws at once. Draw i is node 2i with the trapper to
// move, and node 2i+1 with the opponent to move.
func (g *generator) chooseTraps(keys []uint32, draws []draw) {
	nodes := make([]plan.Node, 2*len(draws))
	for i := range nodes {
		d := draws[i/2]
		nodes[i] = plan.Node{Next: make([]int32, len(d.holds)), Slips: d.slips, Ours: i%2 == 0, Discount: plan.Haste}
		for k, hold := range d.holds {
			nodes[i].Next[k] = 2*hold + int32(1-i%2)
		}
	}
	plan.Evaluate(nodes, sweeps)
	for i, key := range keys {
		next := nodes[2*i].Next
		best := slices.MaxFunc(next, func(a, b int32) int { return cmp.Compare(nodes[a].Worth, nodes[b].Worth) })
		g.values[key] = byte(slices.Index(next, best))
	}
}

// listLongWins notes the wins that p's moves allow, if they are too long to search for.
func (g *generator) listLongWins(p dc3.Position) {
	for _, move := range p.AppendMoves(nil) {
		next := p.After(move)
		score, _, err := g.tb.ProbeHeld(next)
		check(err)
		if plies := score.Plies(); plies > book.SearchPlies && !g.listed[book.Key(next)] {
			g.listed[book.Key(next)], g.wins[plies] = true, append(g.wins[plies], next)
		}
	}
}

// addLongWins gives each listed win a fastest move, and lists the wins that follow it.
func (g *generator) addLongWins() {
	for plies := len(g.wins) - 1; plies > book.SearchPlies; plies-- {
		for _, p := range g.wins[plies] {
			var nexts []dc3.Position // none has a line, or the win would be shorter
			for _, move := range p.AppendMoves(nil) {
				nexts = append(nexts, p.After(move))
			}
			if slices.ContainsFunc(nexts, func(next dc3.Position) bool { return int(g.values[book.Key(next)]) == plies-1 }) {
				continue
			}
			lost := nexts[slices.IndexFunc(nexts, func(next dc3.Position) bool {
				score, _, err := g.tb.ProbeFar(next)
				check(err)
				return score == search.Loss(plies-1)
			})]
			g.values[book.Key(lost)] = byte(plies - 1)
			g.listLongWins(lost)
		}
	}
}
