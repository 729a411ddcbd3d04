package report

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/search"
)

// variant is a way to search.
type variant struct {
	name      string
	options   search.Options
	heuristic engine.Heuristic
}

var searches = []variant{
	{"minimax", search.Options{Algorithm: search.Minimax}, engine.Naive},
	{"alpha-beta", search.Options{Algorithm: search.AlphaBeta}, engine.Naive},
	{"full, naive", search.Options{Threads: 1}, engine.Naive},
	{"full", search.Options{Threads: 1}, engine.Improved},
	{"no move ordering", search.Options{Threads: 1, Without: search.Ordering}, engine.Improved},
	{"no table", search.Options{Threads: 1, Without: search.Table}, engine.Improved},
	{"no cycle cuts", search.Options{Threads: 1, Without: search.CycleCuts}, engine.Improved},
	{"no table or cycle cuts", search.Options{Threads: 1, Without: search.Table | search.CycleCuts}, engine.Improved},
}

// The first variants are the assignment's; the rest take parts out of the last of them.
const fullSearch = 3

// cost is what it took to finish one depth.
type cost struct {
	nodes   uint64
	elapsed time.Duration
}

// curve is a variant's cost for each depth from 1 that it finished in time.
type curve struct {
	name  string
	costs []cost
}

// measure searches the start position. A plain search starts afresh for each
// depth; the full one deepens, so its costs include the shallower iterations.
func (v variant) measure(ctx context.Context, board dc3.Board, limit time.Duration) (curve, error) {
	e, err := engine.New(engine.Options{Search: v.options, Heuristic: v.heuristic})
	if err != nil {
		return curve{}, err
	}
	defer e.Close()
	e.Forget() // touches the table, so that page faults are not timed
	c, game := curve{name: v.name}, dc3.NewGame(board.Start())
	record := func(a engine.Result) { c.costs = append(c.costs, cost{a.Nodes, a.Elapsed}) }
	if v.options.Algorithm == search.Full {
		e.Search(ctx, game, engine.Limits{Time: limit, Progress: record})
		return c, ctx.Err()
	}
	for depth := 1; len(c.costs) == depth-1; depth++ {
		// Not a deadline, which would make the search deepen step by step.
		limited, cancel := context.WithCancel(ctx)
		timer := time.AfterFunc(limit, cancel)
		e.Search(limited, game, engine.Limits{Depth: depth, Progress: record})
		timer.Stop()
		cancel()
	}
	return c, ctx.Err()
}

func (r *Report) compareSearches(ctx context.Context) error {
	deepest := [][]string{{"search", "5x4", "7x6"}}
	for _, v := range searches {
		deepest = append(deepest, []string{v.name})
	}
	for _, board := range boards {
		var curves []curve
		for i, v := range searches {
			r.begin("%v %s", board, v.name)
			c, err := v.measure(ctx, board, r.Limit)
			if err != nil {
				return err
			}
			curves, deepest[i+1] = append(curves, c), append(deepest[i+1], strconv.Itoa(len(c.costs)))
		}
		if err := r.describeSearches(board, curves); err != nil {
			return err
		}
	}
	return r.add(fmt.Sprintf("## Deepest cut-off within %v", r.Limit),
		fmt.Sprintf("In plies, from the start, on one thread. No search goes beyond %d.", search.MaxPly), table(deepest))
}

func (r *Report) describeSearches(board dc3.Board, curves []curve) error {
	algorithms, parts := curves[:fullSearch+1], curves[fullSearch:]
	states := func(c cost) float64 { return float64(c.nodes) }
	var images []string
	for _, chart := range []chart{
		{"states", "States visited", "states", algorithms, states},
		{"time", "Time", "seconds", algorithms, func(c cost) float64 { return c.elapsed.Seconds() }},
		{"parts", "The full search without its parts", "states", parts, states},
	} {
		file := fmt.Sprintf("%s-%v.svg", chart.name, board)
		if err := chart.save(r, file, board); err != nil {
			return err
		}
		images = append(images, fmt.Sprintf("![%s on %v](%s)", chart.title, board, file))
	}
	return r.add(fmt.Sprintf("## States and time against depth, %v", board),
		"From the start, on one thread. Minimax and alpha-beta use the naive heuristic.",
		depthTable(algorithms), images[0]+"\n"+images[1],
		fmt.Sprintf("## Move order, the table and cycle cuts, %v", board), partsTable(parts), images[2])
}

func depthTable(curves []curve) string {
	rows := [][]string{{"depth"}}
	for _, c := range curves {
		rows[0] = append(rows[0], c.name+": states", "seconds")
	}
	for depth := 1; depth <= max(len(curves[0].costs), len(curves[1].costs)); depth++ {
		row := []string{strconv.Itoa(depth)}
		for _, c := range curves {
			if depth <= len(c.costs) {
				row = append(row, strconv.FormatUint(c.costs[depth-1].nodes, 10), fmt.Sprintf("%.4f", c.costs[depth-1].elapsed.Seconds()))
			} else {
				row = append(row, "", "")
			}
		}
		rows = append(rows, row)
	}
	return table(rows)
}

// partsTable compares the curves at the deepest depth that all have finished.
func partsTable(curves []curve) string {
	depth := len(slices.MinFunc(curves, func(a, b curve) int { return len(a.costs) - len(b.costs) }).costs)
	if depth == 0 {
		return "The time limit was too short for one ply."
	}
	rows := [][]string{{"search", fmt.Sprintf("states to depth %d", depth), "times the full search's", "seconds"}}
	for _, c := range curves {
		at := c.costs[depth-1]
		rows = append(rows, []string{c.name, strconv.FormatUint(at.nodes, 10),
			fmt.Sprintf("%.1f", float64(at.nodes)/float64(curves[0].costs[depth-1].nodes)), fmt.Sprintf("%.4f", at.elapsed.Seconds())})
	}
	return table(rows)
}
