package main

import (
	"context"
	"encoding/csv"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"bitply/bench/stats"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/search"
)

// reference is a stronger engine's view of a position.
type reference struct {
	position rules.Position
	chance   float64      // the mover's
	good     []rules.Cell // may be none
}

// parseReferences reads lines of three fields: the moves, the mover's chance in percent,
// and the good replies. A line of two has a first stone, and the chance of its player.
func parseReferences(text string, size rules.Size) (all []reference, err error) {
	rows := csv.NewReader(strings.NewReader(strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(text)))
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
	if len(all) < 4 {
		return nil, fmt.Errorf("%d positions are too few to compare", len(all))
	}
	return all, nil
}

func parseReference(fields []string, size rules.Size) (r reference, err error) {
	if len(fields) < 2 || len(fields) > 3 {
		return r, fmt.Errorf("expected 2 or 3 fields with tabs between them, but found %d", len(fields))
	}
	percent, err := strconv.ParseFloat(strings.TrimSpace(fields[1]), 64)
	if err != nil || !(percent >= 0 && percent <= 100) {
		return r, fmt.Errorf("%.20q is not a chance in percent", fields[1])
	}
	r = reference{position: rules.NewPosition(size), chance: percent / 100}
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
	if len(fields) == 2 {
		r.chance = 1 - r.chance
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

func setupMeasure(flags *flag.FlagSet) func(context.Context, string) error {
	size := boardFlag(flags)
	options, limits := engine.Options{Search: search.Options{Threads: 1}}, analysis.Limits{Analyse: true, Exhaustive: true}
	flags.StringVar(&options.Network, "network", "", "the network's `file` (default: the built-in one)")
	flags.DurationVar(&limits.Time, "time", 200*time.Millisecond, "for each position")
	flags.Uint64Var(&limits.Playouts, "playouts", 0, "if not 0, for each position in place of -time; 1 asks the network alone")
	return func(ctx context.Context, path string) error {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		references, err := parseReferences(string(text), *size)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		e, err := engine.New(options)
		if err != nil {
			return err
		}
		defer e.Close()
		if limits.Playouts > 0 || limits.Time <= 0 {
			limits.Time, limits.Playouts = 0, max(limits.Playouts, 1)
		}
		var results []analysis.Result
		for _, r := range references {
			e.Forget()
			if results = append(results, e.Search(ctx, r.position, limits)); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		fmt.Print(comparison(references, results))
		return nil
	}
}

// comparison gives each figure with its 95% interval.
func comparison(references []reference, results []analysis.Result) (text string) {
	const z = 1.96
	picks := make(stats.Sample, 2)
	var ours, theirs, errors []float64
	for i, r := range references {
		if slices.Contains(r.good, results[i].Move) {
			picks[1]++
		} else if len(r.good) > 0 {
			picks[0]++
		}
		chance := analysis.Chance(results[i].Score)
		ours, theirs, errors = append(ours, chance), append(theirs, r.chance), append(errors, 100*math.Abs(chance-r.chance))
	}
	if picks.Size() > 0 {
		text = fmt.Sprintf("a listed move:  %s of %d\n", picks.Estimate().ScoreText(), picks.Size())
	}
	n := float64(len(references))
	r := stat.Correlation(ours, theirs, nil)
	fisher, spread := math.Atanh(r), z/math.Sqrt(n-3)
	mean, deviation := stat.MeanStdDev(errors, nil)
	return text + fmt.Sprintf("correlation:    %.2f [%.2f, %.2f] of the chances\nmean error:     %.1f ± %.1f points\n",
		r, math.Tanh(fisher-spread), math.Tanh(fisher+spread), mean, z*deviation/math.Sqrt(n))
}
