package cmd

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"
)

func TestDC3Report(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every experiment")
	}
	dir := t.TempDir()
	run(t, "", "dc3 report -limit 20ms -games 2 -move-time 1ms -out", dir).ends(0, "Wrote", "")
	plots, _ := filepath.Glob(filepath.Join(dir, "*.svg"))
	for _, plot := range plots {
		var svg struct {
			Paths []struct{} `xml:"g>path"`
		}
		if data, _ := os.ReadFile(plot); xml.Unmarshal(data, &svg) != nil || len(svg.Paths) < 10 {
			t.Errorf("%s has %d paths", plot, len(svg.Paths))
		}
	}
	if len(plots) != 6 {
		t.Errorf("plots: %v", plots)
	}
}
