package cmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func solvedNodes(p *process, winner string) uint64 {
	var r struct{ Nodes uint64 }
	if err := json.Unmarshal(p.ends(0, `"winner":"`+winner+`"`, "").stdout.Bytes(), &r); err != nil {
		p.t.Fatal(err)
	}
	return r.Nodes
}

func checkpointsIn(folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.checkpoint"))
	return paths
}

func TestHexSolveGoesOnAfterAKill(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	const solve = "hex solve -json -threads 1"
	folder := t.TempDir()
	killed := run(t, "", solve, "-checkpoint", folder, "#8,c4").start()
	for start := time.Now(); len(checkpointsIn(folder)) == 0 && time.Since(start) < time.Minute; {
		time.Sleep(10 * time.Millisecond)
	}
	killed.Process.Kill()
	killed.Wait()
	if len(checkpointsIn(folder)) != 1 {
		t.Fatalf("the kill left %v", checkpointsIn(folder))
	}
	solvedNodes(run(t, "", solve, "-checkpoint", folder, "#8,c4"), "black")
	if nodes := solvedNodes(run(t, "", solve, "-checkpoint", folder, "#8,c4"), "black"); nodes != 0 {
		t.Errorf("a finished solve took %d more nodes", nodes)
	}
}

func TestHexSolveJoinsItsShards(t *testing.T) {
	const solve = "hex solve -json -threads 1"
	folder, whole := t.TempDir(), solvedNodes(run(t, "", solve+" #7,c3"), "black")
	for shard := range 3 {
		run(t, "", solve, "-checkpoint", folder, "-shard", fmt.Sprint(shard+1, "/3"), "#7,c3").ends(0, `"result":"(unknown|loss)"`, "")
	}
	if joined := solvedNodes(run(t, "", solve, "-checkpoint", folder, "#7,c3"), "black"); joined > whole/2 {
		t.Errorf("joining took %d nodes, and the whole %d", joined, whole)
	}
	run(t, "", solve+" -shard 1/3 #7,c3").ends(2, "^$", "needs -checkpoint")
	run(t, "", solve, "-checkpoint", folder, "-shard", "4/3", "#7,c3").ends(2, "^$", "-shard")

	path := checkpointsIn(folder)[0]
	data, _ := os.ReadFile(path)
	if err := os.WriteFile(path, data[:len(data)-1], 0o644); err != nil {
		t.Fatal(err)
	}
	run(t, "", solve, "-checkpoint", folder, "#7,c3").ends(2, "^$", "cannot go on from .*checksum")
	if kept, _ := os.ReadFile(path); len(kept) != len(data)-1 {
		t.Error("the damaged checkpoint was replaced")
	}
	solvedNodes(run(t, "", solve, "-checkpoint", folder, "#6,c3"), "black") // another position has its own files
}

func TestHexSolveConsultsTheProofOnlyIfAsked(t *testing.T) {
	run(t, "", "hex solve -json -proof -time 1m #9,f4e6").ends(0, `"result":"win".*"source":"book"`, "")
	run(t, "", "hex solve -json -time 50ms #9,f4e6").ends(0, `"result":"unknown"`, "")
}
