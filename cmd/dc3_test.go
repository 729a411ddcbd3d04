package cmd

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"
)

func TestDC3Analyze(t *testing.T) {
	const board = "  1 2 3 4 5\r\n1 . X X . .\r\n2 X . . O .\r\n3 O . . . .\r\n4 . O O . X\r\n"
	run(t, board, "dc3 analyze -no-tablebase -json -").
		ends(0, `^{"move":"(13S|34N)","result":"win","plies":1,"exact":true,"score":29999,"depth":1,"nodes":\d+,"seconds":[^,]+,"pv":\["..."\],"tablebase":false}\n$`, "^$")
	run(t, "", "dc3 analyze -moves -time 1ns").ends(0, "result: +draw.*52W  loss in 16", "^$")
	run(t, "", "dc3 analyze -algorithm minimax -heuristic naive -depth 2 -json").ends(0, `"result":"unknown".*"nodes":27,`, "^$")
	const notBuilt = "^dc3: there is no 7x6 tablebase[^\n]*dc3 solve -board 7x6\n$"
	run(t, "0.....1/1.....0/......./......./0.....1/1.....0", "dc3 analyze -depth 3 -moves -").ends(0, "search to depth 3", notBuilt)
	run(t, "", "dc3 analyze -board 7x6 -json").ends(0, `^{"move":"(22E|24E|63W|65W)","result":"draw","plies":0,"exact":true.*"tablebase":true`, notBuilt)
	run(t, "", "dc3 analyze -board 7x6 -depth 3 -no-tablebase").ends(0, "unknown.*search to depth 3", "^$")
	run(t, board, "dc3 analyze -board 7x6 -").ends(2, "^$", "holds a 5x4 board")
	run(t, "0,1\n", "dc3 analyze -").ends(2, "^$", "standard input: the board has 1 rows")
	run(t, "", "dc3 perft -board 7x6 3").ends(0, "^1\t10\n2\t114\n3\t1326\n$", "^$")
}

func TestDC3PlayAndReplay(t *testing.T) {
	log := filepath.Join(t.TempDir(), "game.log")
	run(t, "33N\n11N\n11S\nfly\n1 3 e\nundo\nhint\n11e\n51w\n21w\n41e\n11e\n51w\n21w\n41e\n", "dc3 play -black human -log", log).
		ends(0, "no piece of yours.*off the board.*occupied.*not a move.*plays 13E.*Hint: (11E|54W).*Game over: draw by threefold repetition", "^$")
	run(t, "", "dc3 replay", log).ends(0, "1. white plays 11E\n ,0, , ,1\n.*8. black plays 41E.*threefold", "^$")
	run(t, "", "dc3 analyze -json", log).ends(0, `"move":"","result":"draw"`, "^$")
	run(t, "", "dc3 play -white best -black beginner,naive -seed 1").ends(0, "Game over: white wins with three in a line", "^$")
	run(t, "001../001../11.../.....", "dc3 play -").ends(0, "black wins: white has no legal move", "^$")
}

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
