package selfplay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const curveName, curveVersion = "curve.json", 1

// curve is a run's record, which goes with its weights from one folder to the next.
type curve struct {
	Version int
	progress
	Points []point
	Gates  []gate
}

type progress struct {
	Hours            float64
	Positions, Steps int
}

// losses are in nats. Result is the value's loss against the game's proved result.
type losses struct {
	Policy, Value float64
	Result        float64 `json:",omitzero"`
}

type point struct {
	progress
	Training losses
	HeldOut  map[string]losses // by board
}

// Gate is the result of a match, with the 95% interval of the challenger's score.
type Gate struct {
	Games            int
	Score, Low, High float64
}

type gate struct {
	progress
	Gate
	Promoted bool
}

func (p progress) String() string {
	return fmt.Sprintf("%.2f hours, %d positions, step %d", p.Hours, p.Positions, p.Steps)
}

func (p point) String() string {
	text := fmt.Sprintf("%v: policy %.3f, value %.3f", p.progress, p.Training.Policy, p.Training.Value)
	for _, board := range slices.Sorted(maps.Keys(p.HeldOut)) {
		l := p.HeldOut[board]
		text += fmt.Sprintf("; held out on %s: %.3f, %.3f, result %.3f", board, l.Policy, l.Value, l.Result)
	}
	return text
}

func (g gate) String() string {
	text := fmt.Sprintf("%v: scored %.1f%% [%.1f, %.1f] in %d games against the best so far", g.progress, 100*g.Score, 100*g.Low, 100*g.High, g.Games)
	if g.Promoted {
		text += ", and is promoted"
	}
	return text
}

// readCurve returns an empty curve for a folder that has none.
func readCurve(folder string) (*curve, error) {
	path, c := filepath.Join(folder, curveName), new(curve)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &curve{Version: curveVersion}, nil
	} else if err == nil && (json.Unmarshal(data, c) != nil || c.Version != curveVersion) {
		err = fmt.Errorf("%s is not a learning curve in format version %d", path, curveVersion)
	}
	return c, err
}

func (l *Loop) writeCurve() error {
	data, err := json.MarshalIndent(l.curve, "", "\t")
	if err != nil {
		return err
	}
	page, err := l.curve.page()
	if err != nil {
		return err
	}
	return errors.Join(l.Write(filepath.Join(l.folder, curveName), append(data, '\n')), l.Write(filepath.Join(l.folder, "curve.html"), page))
}

// wantsPoint keeps points some steps apart, since each costs an evaluation of the held-out set.
func (c *curve) wantsPoint() bool {
	const stepsApart = 600
	return len(c.Points) == 0 || c.Steps >= c.Points[len(c.Points)-1].Steps+stepsApart
}

func (c *curve) sinceGate() time.Duration {
	hours := c.Hours
	if len(c.Gates) > 0 {
		hours -= c.Gates[len(c.Gates)-1].Hours
	}
	return time.Duration(hours * float64(time.Hour))
}
