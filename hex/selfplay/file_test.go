package selfplay

import (
	"bytes"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"bitply/hex/rules"
)

func TestGamesSurviveTheirFileInUnder64BytesAPosition(t *testing.T) {
	games := append(smallPlayer(9, Effort{Visits: 96, Expansions: 60}).some(3), smallPlayer(19, Effort{Visits: 4}).some(1)...)
	data := encodeGames(games)
	read, err := decodeGames(data)
	if err != nil || len(read) != len(games) {
		t.Fatalf("%d games: %v", len(read), err)
	}
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.01 }
	sameTried := func(a, b triedMove) bool {
		return a.Move == b.Move && a.Visits == b.Visits && near(a.Share, b.Share) && near(a.Value, b.Value)
	}
	sameTurn := func(a, b turn) bool {
		return a.Exact == b.Exact && near(a.Value, b.Value) && near(a.Weight, b.Weight) && slices.EqualFunc(a.Tried, b.Tried, sameTried)
	}
	for i, g := range games {
		if r := read[i]; r.Size != g.Size || !slices.Equal(r.Moves, g.Moves) || !slices.EqualFunc(r.Turns, g.Turns, sameTurn) {
			t.Errorf("game %d came back as\n%v\nfrom\n%v", i, r, g)
		}
	}
	positions := games[0].Positions() + games[1].Positions() + games[2].Positions()
	if length := len(encodeGames(games[:3])); length > 64*positions {
		t.Errorf("%d bytes for %d positions", length, positions)
	}
}

func sealed(body []byte) []byte {
	return order.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestDamagedFilesAreRefusedWithTheCause(t *testing.T) {
	data := encodeGames(smallPlayer(7, Effort{Visits: 4}).some(1))
	body, corner := data[:len(data)-4], rules.CellAt(0, 0)
	changed := func(at int, to ...byte) []byte { return sealed(slices.Concat(body[:at], to, body[at+len(to):])) }
	for want, data := range map[string][]byte{
		"not a file of":     []byte("(;GM[11];B[a1];W[b2])"),
		"checksum":          data[:len(data)-1],
		"format version 9":  changed(8, 9),
		"1: unexpected EOF": sealed(body[:len(body)-1]),
		"off the board":     changed(18, 49),
		"repeated":          changed(18, 0, 0, 0, 0),
		"on a stone":        encodeGames([]*game{{Size: rules.Square(7), Moves: []rules.Cell{corner}, Turns: []turn{{}, {Exact: true, Tried: []triedMove{{Move: corner}}}}}}),
		"truncated":         []byte(samplesMagic + "\x02\x00\x00\x00\x05\x00\x05\x00 "),
	} {
		if _, err := readExamples(data, calibration{}, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzPositions(f *testing.F) {
	data := encodeGames(smallPlayer(5, Effort{Visits: 4}).some(2))
	f.Add(data[:len(data)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		positions, _ := readExamples(sealed(body), calibration{}, 0)
		for _, p := range positions {
			if s, found := p.Sample(make([]byte, p.SampleBytes())); found && !bytes.HasPrefix(body, []byte(samplesMagic)) && !(math.Abs(float64(s.Value())) < 1.01) {
				t.Errorf("a value of %v", s.Value())
			}
		}
	})
}
