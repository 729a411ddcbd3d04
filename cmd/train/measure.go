package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"bitply/cmd/internal/cli"

	"gonum.org/v1/gonum/stat"

	"bitply/bench/stats"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
)

// reference is a stronger engine's view of a position.
type reference struct {
	position rules.Position
	chance   float64      // the mover's
	good     []rules.Cell // may be none
	blunder  rules.Cell   // if there is one, it is far worse than good[0], and there is no chance
}

const leastCompared = 4

// parseReferences reads the kinds of line that docs/dev/training.md lists.
func parseReferences(text string, size rules.Size) (all []reference, err error) {
	rows := csv.NewReader(strings.NewReader(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)))
	rows.Comma, rows.Comment, rows.FieldsPerRecord = '\t', '#', -1
	for {
		fields, err := rows.Read()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		row := strings.TrimSpace(strings.Join(fields, "\t"))
		if row == "" || row[0] == '#' {
			continue
		}
		r, err := parseReference(strings.Split(row, "\t"), size)
		if line, _ := rows.FieldPos(0); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		all = append(all, r)
	}
	if len(all) < leastCompared {
		return nil, fmt.Errorf("%d positions are too few to compare", len(all))
	}
	return all, nil
}

func parseReference(fields []string, size rules.Size) (r reference, err error) {
	if len(fields) < 2 || len(fields) > 3 {
		return r, fmt.Errorf("expected 2 or 3 fields with tabs between them, but found %d", len(fields))
	}
	r.position = rules.NewPosition(size)
	empty := func(name string) (rules.Cell, error) {
		cell, err := size.ParseName(name)
		if err != nil {
			return cell, err
		}
		return cell, r.position.Check(cell)
	}
	for name := range strings.FieldsSeq(fields[0]) {
		cell, err := empty(name)
		if err != nil {
			return r, err
		}
		r.position = r.position.After(cell)
	}
	second := strings.TrimSpace(fields[1])
	if _, err := size.ParseName(second); err == nil && len(fields) == 3 {
		best, err := empty(second)
		blunder, blunderErr := empty(strings.TrimSpace(fields[2]))
		r.good, r.blunder = []rules.Cell{best}, blunder
		return r, cmp.Or(err, blunderErr)
	}
	percent, err := strconv.ParseFloat(second, 64)
	if r.chance = percent / 100; err != nil || !(percent >= 0 && percent <= 100) {
		return r, fmt.Errorf("%.20q is not a chance in percent", fields[1])
	}
	if len(fields) == 2 {
		if len(strings.Fields(fields[0])) == 1 {
			r.chance = 1 - r.chance
		}
		return r, nil
	}
	for name := range strings.FieldsSeq(fields[2]) {
		cell, err := empty(name)
		if err != nil {
			return r, err
		}
		r.good = append(r.good, cell)
	}
	return r, nil
}

func runMeasure(flags *cli.Flags) error {
	size, limits := boardFlag(flags), analysis.Limits{Analyse: true, Exhaustive: true}
	network := flags.String("network", "", "the network's `file` (default: the built-in one)")
	cli.Var(flags, &limits.Time, "time", "200ms", "the `time` for each position", cli.Duration)
	cli.Var(flags, &limits.Playouts, "playouts", "", "`N` for each position in place of -time; 1 asks the network alone", cli.Between[uint64](0, math.MaxInt32))
	references, err := cli.ParseFile(operand(flags), func(text string) ([]reference, error) { return parseReferences(text, *size) })
	if err != nil {
		return err
	}
	e, err := newEngine(engine.Options{Network: *network})
	if err != nil {
		return err
	}
	defer e.Close()
	if limits.Playouts > 0 || limits.Time <= 0 {
		limits.Time, limits.Playouts = 0, max(limits.Playouts, 1)
	}
	ctx := cli.Interruptible()
	view := func(p rules.Position) analysis.Result {
		e.Forget()
		return e.Search(ctx, p, limits)
	}
	var results []analysis.Result
	for _, r := range references {
		if results = append(results, answer(r, view)); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	fmt.Print(comparison(references, results))
	return nil
}

// answer searches the position, or each of two moves. Of those it names the better, or
// the blunder if they score alike.
func answer(r reference, view func(rules.Position) analysis.Result) analysis.Result {
	switch {
	case r.blunder == rules.NoCell:
		return view(r.position)
	case view(r.position.After(r.good[0])).Score < view(r.position.After(r.blunder)).Score:
		return analysis.Result{Move: r.good[0]}
	}
	return analysis.Result{Move: r.blunder}
}

// comparison gives each figure with its 95% interval.
func comparison(references []reference, results []analysis.Result) (text string) {
	const z = 1.96
	picks, preferences, winners := make(stats.Sample, 2), make(stats.Sample, 2), make(stats.Sample, 2)
	count := func(s stats.Sample, right bool) {
		if right {
			s[1]++
		} else {
			s[0]++
		}
	}
	var ours, theirs, errors []float64
	for i, r := range references {
		chance, picked := analysis.Chance(results[i].Score), slices.Contains(r.good, results[i].Move)
		switch {
		case r.blunder != rules.NoCell:
			count(preferences, picked)
			continue
		case len(r.good) > 0:
			count(picks, picked)
		default:
			count(winners, (chance-0.5)*(r.chance-0.5) > 0)
		}
		ours, theirs, errors = append(ours, chance), append(theirs, r.chance), append(errors, 100*math.Abs(chance-r.chance))
	}
	for i, s := range []stats.Sample{picks, preferences, winners} {
		if s.Size() > 0 {
			text += fmt.Sprintf("%-15s %s of %d\n", [...]string{"a listed move:", "the better:", "the winner:"}[i], s.Estimate().ScoreText(), s.Size())
		}
	}
	n := float64(len(ours))
	if n < leastCompared {
		return text
	}
	r := stat.Correlation(ours, theirs, nil)
	fisher, spread := math.Atanh(r), z/math.Sqrt(n-3)
	mean, deviation := stat.MeanStdDev(errors, nil)
	return text + fmt.Sprintf("correlation:    %.2f [%.2f, %.2f] of the chances\nmean error:     %.1f ± %.1f points\n",
		r, math.Tanh(fisher-spread), math.Tanh(fisher+spread), mean, z*deviation/math.Sqrt(n))
}
