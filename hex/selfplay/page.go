package selfplay

import (
	"bytes"
	"encoding/base64"
	"html/template"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
)

var pageTemplate = template.Must(template.New("").Parse(`<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Learning curves</title>
<style>body { font-family: sans-serif; margin: 1em } img { max-width: 100% }</style>
<h1>Learning curves</h1>
<p>{{.Progress}}. Losses are in nats, and lower is better.</p>
{{range .Charts}}<img alt="{{.Title}}" src="{{.Source}}">
{{end}}<h2>Gates</h2>
<ul>{{range .Gates}}<li>{{.}}</li>{{else}}<li>None yet.</li>{{end}}</ul>
</html>
`))

type chart struct {
	Title  string
	Source template.URL
	loss   func(losses) float64
}

// page returns the curves as one HTML file.
func (c *curve) page() ([]byte, error) {
	charts := []chart{
		{Title: "The policy against the search's", loss: func(l losses) float64 { return l.Policy }},
		{Title: "The value against the search's", loss: func(l losses) float64 { return l.Value }},
		{Title: "The value against the proved result", loss: func(l losses) float64 { return l.Result }},
	}
	for i := range charts {
		if err := charts[i].draw(c.Points); err != nil {
			return nil, err
		}
	}
	var page bytes.Buffer
	err := pageTemplate.Execute(&page, map[string]any{"Progress": c.progress, "Charts": charts, "Gates": c.Gates})
	return page.Bytes(), err
}

func (c *chart) draw(points []point) error {
	var lines []any
	add := func(name string, of func(point) losses) {
		var line plotter.XYs
		for _, p := range points {
			if loss := c.loss(of(p)); loss > 0 {
				line = append(line, plotter.XY{X: p.Hours, Y: loss})
			}
		}
		if len(line) > 0 {
			lines = append(lines, name, line)
		}
	}
	for _, size := range mainBoards {
		board := size.String()
		add("held out, "+board, func(p point) losses { return p.HeldOut[board] })
	}
	add("training", func(p point) losses { return p.Training })
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Legend.Top = c.Title, "hours", true
	if err := plotutil.AddLinePoints(p, lines...); err != nil {
		return err
	}
	p.Y.Max += (p.Y.Max - p.Y.Min) / 4 // for the legend
	drawing, err := p.WriterTo(15*vg.Centimeter, 10*vg.Centimeter, "svg")
	if err != nil {
		return err
	}
	var svg bytes.Buffer
	_, err = drawing.WriteTo(&svg)
	c.Source = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))
	return err
}
