package tournament

import (
	"errors"
	"strings"
	"testing"
	"time"

	"bitply/hex/record"
)

func FuzzRequest(f *testing.F) {
	for _, seed := range []string{sample, "\ufeffTagline\r\n", "move\nf\n1 1\n3 1\n-X-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := readRequest(strings.NewReader(text), time.Minute)
		if bad := new(record.RequestError); err != nil {
			if !errors.As(err, &bad) || bad.Line < 1 || strings.ContainsAny(err.Error(), "\r\n\x1b") || len(err.Error()) > 500 {
				t.Errorf("%q is not one short line that names its place", err)
			}
		} else if again, err := readRequest(strings.NewReader(r.String()), time.Minute); err != nil || again.Position != r.Position || again.Banned != r.Banned || again.StateFile != r.StateFile {
			t.Errorf("written as %q: %v", r, err)
		}
	})
}
