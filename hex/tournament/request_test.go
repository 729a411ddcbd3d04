package tournament

import (
	"io"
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

func TestRecordsGiveARequestsError(t *testing.T) {
	_, err := record.Read("move\nf\n1 3\n")
	if bad, isBad := err.(*record.RequestError); !isBad || bad.Line != 3 {
		t.Errorf("%#v", err)
	}
}
