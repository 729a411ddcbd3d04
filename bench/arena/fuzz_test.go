package arena

import (
	"io"
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	f.Add(version1)
	f.Add(strings.Replace(version1, `"seed":1`, `"openings":[["a1"]],"sprt":{"elo0":0,"elo1":5,"alpha":0.05,"beta":0.05}`, 1))
	f.Add(tournament1)
	f.Fuzz(func(t *testing.T, text string) {
		e, err := readEvent(text)
		if err != nil {
			return
		}
		again, err := readEvent(fileOf(t, e))
		if err != nil || again.Summary() != e.Summary() || e.WritePage(io.Discard) != nil || e.WriteCSV(io.Discard) != nil || strings.Contains(e.Summary(), "\x1b") {
			t.Errorf("%v, written as\n%s\nand summed up as %q", err, fileOf(t, e), e.Summary())
		}
	})
}

func FuzzParseOpenings(f *testing.F) {
	f.Add("a1, B2 # note\r\n\nc3", "hex")
	f.Add("11E 51w\n", "dc3")
	f.Fuzz(func(t *testing.T, text, game string) {
		player, _ := ParsePlayer("proto=random")
		s, err := NewSettings(game, "", player, player)
		if err != nil {
			return
		}
		if s.Openings, err = s.ParseOpenings(text); err != nil {
			return
		}
		if _, err := NewMatch(s); err != nil {
			t.Errorf("accepted, but %v", err)
		}
	})
}
