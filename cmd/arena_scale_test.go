//go:build linux

package cmd

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"testing"
	"time"

	"bitply/bench/arena"
)

// longMatch writes random games of 4x4 Hex, of about 250 bytes each, as two shards.
func longMatch(tb testing.TB, games int) (shards []string, size int64) {
	player, _ := arena.ParsePlayer("proto=random")
	settings, _ := arena.NewSettings("hex", "4", player, player)
	match, err := arena.NewMatch(settings)
	var header bytes.Buffer
	if err == nil {
		err = cmp.Or(match.Write(&header), match.Run(tb.Context(), arena.Plan{Rounds: 500}))
	}
	if err != nil {
		tb.Fatal(err)
	}
	sample := match.Games()
	for shard := range 2 {
		file, err := os.Create(filepath.Join(tb.TempDir(), "shard"))
		if err != nil {
			tb.Fatal(err)
		}
		w := bufio.NewWriter(file)
		w.Write(header.Bytes())
		for index := range games {
			if g := sample[index%len(sample)]; index/2%2 == shard {
				g.Index = index
				json.NewEncoder(w).Encode(g)
			}
		}
		if err := w.Flush(); err != nil {
			tb.Fatal(err)
		}
		info, _ := file.Stat()
		file.Close()
		shards, size = append(shards, file.Name()), size+info.Size()
	}
	return shards, size
}

// costOf returns the CPU time and the peak resident bytes of a report or a merge.
func costOf(tb testing.TB, command string, shards []string) (time.Duration, int64) {
	cmd := exec.Command(filepath.Join(binaries, "arena"), append([]string{command, "-o", filepath.Join(tb.TempDir(), "out")}, shards...)...)
	// Linux counts the parent's peak as the child's, unless it is reset before the exec.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	if output, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, output)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) << 10
}

func TestArenaReportNeedsAtMostFiveTimesTheMatch(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	shards, size := longMatch(t, 80_000)
	if _, peak := costOf(t, "report", shards); peak > 5*size {
		t.Errorf("%d MB for a match of %d MB", peak>>20, size>>20)
	}
}

func BenchmarkArenaFiles(b *testing.B) {
	for _, games := range []int{8_000, 80_000} {
		shards, size := longMatch(b, games)
		for _, command := range []string{"merge", "report"} {
			b.Run(fmt.Sprintf("%s/games=%d", command, games), func(b *testing.B) {
				var total time.Duration
				var most int64
				for b.Loop() {
					cpu, peak := costOf(b, command, shards)
					total, most = total+cpu, max(most, peak)
				}
				b.ReportMetric(total.Seconds()/float64(b.N), "cpu-s/op")
				b.ReportMetric(float64(most)/1e6, "peak-MB")
				b.ReportMetric(float64(size)/1e6, "file-MB")
			})
		}
	}
}
