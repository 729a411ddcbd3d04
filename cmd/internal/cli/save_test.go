package cli

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestStreamKeepsWhatItDoesNotContinue(t *testing.T) {
	large := strings.Repeat("row\n", MaxTextBytes)
	extends := func(text string) func(io.Reader) bool {
		return func(old io.Reader) bool {
			data, err := io.ReadAll(old)
			return err == nil && strings.HasPrefix(text, string(data))
		}
	}
	for name, c := range map[string]struct {
		text      string
		continues func(io.Reader) bool
		failure   error
		want      map[string]string
	}{
		"more complete":  {large + "more", extends(large + "more"), nil, map[string]string{"a.csv": large + "more"}},
		"less complete":  {"row\n", extends("row\n"), nil, map[string]string{"a.csv": "row\n", "a.1.csv": large}},
		"no known kind":  {large + "more", nil, nil, map[string]string{"a.csv": large + "more", "a.1.csv": large}},
		"the same bytes": {large, nil, nil, map[string]string{"a.csv": large}},
		"a failed write": {"half", nil, io.ErrShortWrite, map[string]string{"a.csv": large}},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "a.csv")
		if err := os.WriteFile(path, []byte(large), 0o644); err != nil {
			t.Fatal(err)
		}
		err := new(Saver).Stream(path, c.continues, func(w io.Writer) error {
			_, err := io.WriteString(w, c.text)
			return errors.Join(err, c.failure)
		})
		got := map[string]string{}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
			got[entry.Name()] = string(data)
		}
		if !errors.Is(err, c.failure) || !maps.Equal(got, c.want) {
			t.Errorf("%s: left %.20q, %v; want %.20q", name, got, err, c.want)
		}
	}
}
