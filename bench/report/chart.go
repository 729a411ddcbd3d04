package report

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"bitply/dc3"
)

// chart plots one figure of some curves against depth, on a logarithmic scale.
type chart struct {
	name, title, unit string
	curves            []curve
	figure            func(cost) float64
}

// plottedDepths keeps the plain searches readable beside the full one on 5x4.
const plottedDepths = 30

func (c chart) save(r *Report, file string, board dc3.Board) error {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = fmt.Sprintf("%s, %v", c.title, board), "depth in plies", c.unit
	p.Y.Scale, p.Y.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: -1}
	p.X.Tick.Marker = plot.TickerFunc(func(_, last float64) (ticks []plot.Tick) {
		for depth := 2; depth <= int(last); depth += 2 {
			ticks = append(ticks, plot.Tick{Value: float64(depth), Label: fmt.Sprint(depth)})
		}
		return ticks
	})
	var lines []any
	for _, curve := range c.curves {
		var points plotter.XYs
		for i, cost := range curve.costs[:min(len(curve.costs), plottedDepths)] {
			points = append(points, plotter.XY{X: float64(i + 1), Y: max(c.figure(cost), 1e-6)})
		}
		lines = append(lines, curve.name, points)
	}
	if err := plotutil.AddLinePoints(p, lines...); err != nil {
		return err
	}
	// A logarithmic axis needs a range, even if no search finished a ply.
	p.Y.Min, p.Y.Max = min(p.Y.Min, 1), max(p.Y.Max, 10)
	drawing, err := p.WriterTo(15*vg.Centimeter, 10*vg.Centimeter, "svg")
	if err != nil {
		return err
	}
	var svg strings.Builder
	if _, err := drawing.WriteTo(&svg); err != nil {
		return err
	}
	return r.write(file, svg.String())
}
