package htp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/rules"
)

// watch is a request for the candidates at each interval, as KataGo and Leela Zero give them.
type watch struct {
	allowed, avoided map[rules.Player]rules.Cells
	interval         time.Duration
	maxMoves         int
	number           func(chance float64) string
}

func fraction(chance float64) string { return strconv.FormatFloat(chance, 'f', 6, 64) }

func tenThousandths(chance float64) string { return strconv.Itoa(int(math.Round(chance * 1e4))) }

// startWatch takes the settings in any order, as Leela Zero does.
func (c *call) startWatch(format func(float64) string) (err error) {
	c.watch = &watch{map[rules.Player]rules.Cells{}, map[rules.Player]rules.Cells{}, time.Second, math.MaxInt, format}
	for args := c.args; len(args) > 0 && err == nil; {
		key, length := strings.ToLower(args[0]), 2
		player, notColour := rules.ParsePlayer(key)
		if notColour == nil {
			key, length, c.p = "", 1, c.positionFor(player)
		} else if strings.Trim(key, "0123456789.") == "" {
			key, length = "interval", 1
		} else if key == "allow" || key == "avoid" {
			length = 4
		}
		if len(args) < length {
			return fmt.Errorf("syntax error: %.20q is not a colour, an interval, or a key with its values", key)
		}
		var n float64
		switch key { // KataGo's other keys ask for fields that a reply may lack
		case "allow":
			err = c.restrict(c.watch.allowed, args[1], args[2], args[3])
		case "avoid":
			err = c.restrict(c.watch.avoided, args[1], args[2], args[3])
		case "maxmoves":
			n, err = number(args[1], 0, 1e9)
			c.watch.maxMoves = int(n)
		case "interval":
			if n, err = number(args[length-1], 0, 1e9); n > 0 {
				c.watch.interval = seconds(max(n, 1) / 100)
			}
		}
		args = args[length:]
	}
	return syntaxError(err)
}

// restrict limits the first move, however deep it is asked to go. Lists of one kind are joined.
func (c *call) restrict(lists map[rules.Player]rules.Cells, colour, list, depth string) error {
	player, errPlayer := rules.ParsePlayer(colour)
	cells, errCells := c.spelling().cells(c.p.Size(), list)
	if moves, err := strconv.Atoi(depth); err != nil || moves < 1 {
		return errors.New("the depth of allow and avoid is a whole number, from 1")
	}
	lists[player] = lists[player].Or(cells)
	return cmp.Or(errPlayer, errCells)
}

func (w *watch) banned(p rules.Position) rules.Cells {
	if allowed, only := w.allowed[p.Turn()]; only {
		return p.Empty().AndNot(allowed).Or(w.avoided[p.Turn()])
	}
	return w.avoided[p.Turn()]
}

// firstLook is how long the search runs before the reply starts. So there is always one
// report, and hexata, which listens for the = only after it has sent the command, never misses it.
const firstLook = 20 * time.Millisecond

// stream reports until the next line comes.
func (c *call) stream(out io.Writer) error {
	var latest atomic.Pointer[analysis.Result]
	var looking sync.WaitGroup
	looking.Add(1)
	keep := func(r analysis.Result) {
		if latest.Swap(&r) == nil {
			looking.Done()
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	c.think(ctx, c.p, analysis.Limits{
		Playouts: c.Playouts, Exhaustive: true, Analyse: true, Banned: c.watch.banned(c.p), Candidates: c.watch.maxMoves, Interval: c.watch.interval / 2,
		Breadth: 0.5 + 4*c.rootNoise, // the policy alone would often show one move
		Progress: func(r analysis.Result) {
			if r.Source != "rules" { // not the stand-in before the first playout
				keep(r)
			}
		},
	}, keep)
	time.Sleep(firstLook)
	looking.Wait()
	for text, ticks := "="+c.id+"\n", time.Tick(c.watch.interval); ; text = "" {
		if _, err := io.WriteString(out, text+c.report(latest.Load().Candidates)); err != nil {
			return err
		}
		select {
		case <-ticks:
		case <-c.idle.Done():
			_, err := io.WriteString(out, "\n")
			return err
		}
	}
}

// report returns the line of candidates, or nothing if there are none.
func (c *call) report(candidates []analysis.Candidate) string {
	if len(candidates) == 0 {
		return ""
	}
	var words []string
	format, spelling := c.watch.number, c.spelling()
	for order, m := range candidates {
		// A proved move may have had no visit, and controllers drop those.
		chance, visits := analysis.Chance(m.Score), max(m.Visits, 1)
		lcb := max(chance-1.96*math.Sqrt(chance*(1-chance)/float64(visits)), 0)
		words = append(words, fmt.Sprintf("info move %s visits %d winrate %s prior %s lcb %s order %d pv",
			spelling.name(c.p.Size(), m.Move), visits, format(chance), format(m.Prior), format(lcb), order))
		for _, cell := range m.PV {
			words = append(words, spelling.name(c.p.Size(), cell))
		}
	}
	return strings.Join(words, " ") + "\n"
}
