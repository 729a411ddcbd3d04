package tournament

import (
	"bytes"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bitply/hex/record"
)

// stalled gives its text only after the reader's patience has run out, as it seems to
// a process that was stopped for a while.
type stalled struct {
	io.Reader
	until time.Time
}

func (s stalled) Read(buffer []byte) (int, error) {
	time.Sleep(time.Until(s.until))
	return s.Reader.Read(buffer)
}

func TestRequestThatArrivedDuringAStallIsRead(t *testing.T) {
	for _, text := range []string{sample, strings.Repeat("\n", 60_000) + sample} {
		synctest.Test(t, func(t *testing.T) {
			if r, err := readRequest(stalled{strings.NewReader(text), time.Now().Add(time.Second + time.Millisecond)}, time.Second); err != nil || r.String() != sample {
				t.Errorf("%d bytes gave %v", len(text), err)
			}
			time.Sleep(time.Hour)
		})
	}
}

func TestUnfinishedRequestIsRefusedInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		open, writer := io.Pipe()
		defer writer.Close()
		start := time.Now()
		if _, err := readRequest(io.MultiReader(strings.NewReader("move\n"), open), time.Second); err == nil || time.Since(start) > 1050*time.Millisecond {
			t.Errorf("%v after %v", err, time.Since(start))
		}
	})
}

func TestRequestMayHaveJust64KB(t *testing.T) {
	whole := strings.TrimSpace(sample)
	for extra, fits := range map[int]bool{0: true, 1: false, 3000: false} {
		_, err := readRequest(strings.NewReader(strings.Repeat(" ", 64<<10-len(whole)+extra)+whole), time.Minute)
		if fits && err != nil || !fits && (err == nil || !strings.Contains(err.Error(), "longer than 65536 bytes")) {
			t.Errorf("%d bytes over the limit gave %v", extra, err)
		}
	}
}

func brokenThought() { panic("broken") }

func TestPanicIsLoggedWithItsStack(t *testing.T) {
	var logged, out bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	request := strings.Replace(sample, "HT000000.txt", filepath.Join(t.TempDir(), "state"), 1)
	err := Agent{Thinker: faulty{think: brokenThought}, Deadline: time.Now().Add(time.Minute), Log: &logged}.Run(strings.NewReader(request), &out)
	if err != nil || out.String() != "5 5\n" || !strings.Contains(logged.String(), "brokenThought") {
		t.Errorf("%v, %q, and in the log %q", err, &out, &logged)
	}
}

func TestRecordsGiveThisPackagesError(t *testing.T) {
	_, err := record.Parse("move\nf\n1 3\n")
	if bad, isBad := err.(*RequestError); !isBad || bad.Line != 3 {
		t.Errorf("%#v", err)
	}
}
