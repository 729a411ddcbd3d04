package selfplay

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"bitply/hex/rules"
)

func TestGamesSurviveTheirFile(t *testing.T) {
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
}

func TestDeepGamesTakeUnder64BytesAPosition(t *testing.T) {
	var f gamesFile
	f.add(must(decodeGames(heldOutFile))[:4]...) // as few as one of a run's files has
	if length := len(encodeGames(f.games)); length > 64*f.positions {
		t.Errorf("%d bytes for %d positions", length, f.positions)
	}
}

func bodyOf(file []byte) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file[len(gamesMagic)+4:])))))
}

func TestDamagedFilesAreRefusedWithTheCause(t *testing.T) {
	data := encodeGames(smallPlayer(7, Effort{Visits: 4}).some(1))
	body, corner := bodyOf(data), rules.CellAt(0, 0)
	changed := func(at int, to ...byte) []byte { return sealed(slices.Concat(body[:at], to, body[at+len(to):])) }
	for want, data := range map[string][]byte{
		"not a file of":     []byte("(;GM[11];B[a1];W[b2])"),
		"or altered":        data[:len(data)-1],
		"checksum":          slices.Concat(data[:len(data)-8], make([]byte, 8)),
		"format version 9":  slices.Concat(data[:8], []byte{9}, data[9:]),
		"1: unexpected EOF": sealed(body[:len(body)-1]),
		"off the board":     changed(6, 49),
		"repeated":          changed(6, 0, 0, 0, 0),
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
	f.Add(bodyOf(data))
	f.Add([]byte(samplesMagic + "\x02\x00\x00\x00\x05\x00\x05\x00"))
	f.Fuzz(func(t *testing.T, body []byte) {
		isSamples := bytes.HasPrefix(body, []byte(samplesMagic))
		if !isSamples {
			body = sealed(body)
		}
		positions, _ := readExamples(body, calibration{}, 0)
		for _, p := range positions {
			if s, found := p.Sample(make([]byte, p.SampleBytes())); found && !isSamples && !(math.Abs(float64(s.Value())) < 1.01) {
				t.Errorf("a value of %v", s.Value())
			}
		}
	})
}
