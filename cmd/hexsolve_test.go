package cmd

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cespare/xxhash/v2"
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

func TestHexSolveKeepsAFullerCheckpoint(t *testing.T) {
	folder := t.TempDir()
	solvedNodes(run(t, "", "hex solve -json -threads 1 -checkpoint", folder, "#7,c3"), "black")
	// Its nodes, many times over, stand for more than the next run can hold.
	path := checkpointsIn(folder)[0]
	data, _ := os.ReadFile(path)
	const header, checksum = 16, 8
	fuller := append(data[:header:header], bytes.Repeat(data[header:len(data)-checksum], 10)...)
	fuller = binary.LittleEndian.AppendUint64(fuller, xxhash.Sum64(fuller))
	if err := os.WriteFile(path, fuller, 0o644); err != nil {
		t.Fatal(err)
	}
	run(t, "", "hex solve -threads 1 -checkpoint", folder, "#7,c3").ends(0, "black wins", `kept as .*-0\.1\.checkpoint`)
	run(t, "", "hex solve -threads 1 -checkpoint", folder, "#7,c3").ends(0, "black wins", "^$")
	if kept, _ := os.ReadFile(checkpointsIn(folder)[0]); !bytes.Equal(kept, fuller) {
		t.Error("the fuller checkpoint was lost")
	}
}

func TestHexSolveConsultsTheProofOnlyIfAsked(t *testing.T) {
	run(t, "", "hex solve -json -proof -time 1m #9,f4e6").ends(0, `"result":"win".*"source":"book"`, "")
	run(t, "", "hex solve -json -time 50ms #9,f4e6").ends(0, `"result":"unknown"`, "")
}
