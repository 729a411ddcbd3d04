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
	"sync/atomic"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/rules"
)

// watch is a request for the candidates at each interval, as KataGo and Leela Zero give them.
type watch struct {
	position rules.Position
	limits   [2]struct { // by colour
		allowed, avoided rules.Cells
		onlyAllowed      bool
	}
	interval time.Duration
	maxMoves int
	spelling Spelling
	number   func(chance float64) string
}

func fraction(chance float64) string { return strconv.FormatFloat(chance, 'f', 6, 64) }

func tenThousandths(chance float64) string { return strconv.Itoa(int(math.Round(chance * 1e4))) }

func watches(number func(float64) string) command {
	return command{"[COLOUR] [INTERVAL] [KEY VALUE ...]", 0, 256, func(s *Server, _ context.Context, args []string) (string, error) {
		w := &watch{position: s.game.Position(), interval: time.Second, maxMoves: math.MaxInt, spelling: s.spelling(), number: number}
		for len(args) > 0 {
			taken, err := w.configure(s, args)
			if err != nil {
				return "", syntaxError(err)
			}
			args = args[taken:]
		}
		s.watch = w
		return "", nil
	}}
}

// configure takes the first setting. As for Leela Zero, they may come in any order.
func (w *watch) configure(s *Server, args []string) (taken int, err error) {
	key, values := strings.ToLower(args[0]), 1
	if player, err := rules.ParsePlayer(key); err == nil {
		w.position = s.positionFor(player)
		return 1, nil
	} else if strings.Trim(key, "0123456789.") == "" {
		key, values = "interval", 0
	} else if key == "allow" || key == "avoid" {
		values = 3
	}
	if len(args) <= values {
		return 0, fmt.Errorf("%.20q is not a colour, an interval, or a key with its values", key)
	}
	switch key { // KataGo's other keys ask for fields that a reply may lack
	case "allow", "avoid":
		err = w.restrict(key == "allow", args[1], args[2], args[3])
	case "interval", "maxmoves":
		n, errNumber := strconv.ParseFloat(args[values], 64)
		switch {
		case errNumber != nil || !(n >= 0 && n < 1e9):
			err = fmt.Errorf("%s is a number, from 0", key)
		case key == "maxmoves":
			w.maxMoves = int(n)
		case n > 0:
			w.interval = seconds(max(n, 1) / 100)
		}
	}
	return 1 + values, err
}

// restrict limits the first move, however deep it is asked to go. Lists of one kind are joined.
func (w *watch) restrict(allow bool, colour, list, depth string) error {
	player, errPlayer := rules.ParsePlayer(colour)
	cells, errCells := w.spelling.cells(w.position.Size(), list)
	if moves, err := strconv.Atoi(depth); err != nil || moves < 1 {
		return errors.New("the depth of allow and avoid is a whole number, from 1")
	}
	if limits := &w.limits[player]; allow {
		limits.allowed, limits.onlyAllowed = limits.allowed.Or(cells), true
	} else {
		limits.avoided = limits.avoided.Or(cells)
	}
	return cmp.Or(errPlayer, errCells)
}

func (w *watch) banned() rules.Cells {
	limits := w.limits[w.position.Turn()]
	if limits.onlyAllowed {
		return w.position.Empty().AndNot(limits.allowed).Or(limits.avoided)
	}
	return limits.avoided
}

// firstLook is how long the search runs before the reply starts. So there is always one
// report, and hexata, which listens for the = only after it has sent the command, never misses it.
const firstLook = 20 * time.Millisecond

// stream reports until idle ends.
func (s *Server) stream(idle context.Context, w *watch, id string, out io.Writer) error {
	var latest atomic.Pointer[analysis.Result]
	looked := make(chan struct{}, 1)
	keep := func(r analysis.Result) {
		latest.Store(&r)
		select {
		case looked <- struct{}{}:
		default:
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	s.think(ctx, w.position, analysis.Limits{
		Playouts: s.Playouts, Exhaustive: true, Analyse: true, Banned: w.banned(), Candidates: w.maxMoves, Interval: w.interval / 2,
		Breadth: 0.5 + 4*s.rootNoise, // the policy alone would often show one move
		Progress: func(r analysis.Result) {
			if r.Source != "rules" { // not the stand-in before the first playout
				keep(r)
			}
		},
	}, keep)
	time.Sleep(firstLook)
	<-looked
	ticks := time.NewTicker(w.interval)
	defer ticks.Stop()
	for text := "=" + id + "\n"; ; text = "" {
		if _, err := io.WriteString(out, text+w.report(latest.Load())); err != nil {
			return err
		}
		select {
		case <-ticks.C:
		case <-idle.Done():
			_, err := io.WriteString(out, "\n")
			return err
		}
	}
}

// report returns the line of candidates, or nothing if there are none.
func (w *watch) report(r *analysis.Result) string {
	var words []string
	size := w.position.Size()
	for order, c := range r.Candidates {
		// A proved move may have had no visit, and controllers drop those.
		chance, visits := analysis.Chance(c.Score), max(c.Visits, 1)
		lcb := max(chance-1.96*math.Sqrt(chance*(1-chance)/float64(visits)), 0)
		words = append(words, fmt.Sprintf("info move %s visits %d winrate %s prior %s lcb %s order %d pv",
			w.spelling.name(size, c.Move), visits, w.number(chance), w.number(c.Prior), w.number(lcb), order))
		for _, cell := range c.PV {
			words = append(words, w.spelling.name(size, cell))
		}
	}
	if len(words) == 0 {
		return ""
	}
	return strings.Join(words, " ") + "\n"
}

// rawNetwork gives the network's own value and policy, top row first. There is only one symmetry.
func (s *Server) rawNetwork(context.Context, []string) (string, error) {
	await(s.thinking)
	p := s.game.Position()
	score, moves := s.Engine.Policy(p)
	white := analysis.Chance(score)
	if p.Turn() == rules.Black {
		white = 1 - white
	}
	priors := map[rules.Cell]float64{}
	for _, c := range moves {
		priors[c.Move] = c.Prior
	}
	lines := []string{"symmetry 0", "whiteWin " + fraction(white), "whiteLoss " + fraction(1-white), "policy"}
	for row := range p.Size().Height() {
		words := make([]string, p.Size().Width())
		for column := range words {
			words[column] = "NAN"
			if cell := p.Size().Named(column, row); p.Empty().Has(cell) {
				words[column] = fraction(max(priors[cell], 1e-6)) // playhex reads NAN as 0, and would play on a stone
			}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(append(lines, "policyPass "+fraction(0)), "\n"), nil
}
