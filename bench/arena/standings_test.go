package arena

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"strings"
	"testing"

	"bitply/bench/arena/internal/play"
	"bitply/bench/stats"
)

// matchOf returns a match with the first player's results: W, D, L, F for a loss by
// a crash, or a space for a game that is not played.
func matchOf(results string) *Event {
	m, _ := NewMatch(Settings{Game: "dc3", Board: "5x4", Players: []Player{{Name: "a"}, {Name: "b"}}})
	for index, result := range results {
		g := Game{Index: index, Sides: &play.Sides{Players: [2]string{"ab"[index%2:][:1], "ba"[index%2:][:1]}}, Moves: []string{"11E", fmt.Sprint(index)}, Reason: "over"}
		g.Winner = map[rune]int{'W': index % 2, 'D': -1, 'L': 1 - index%2, 'F': 1 - index%2}[result]
		if result == 'F' {
			g.Fault = play.Crash
		}
		if result != ' ' {
			m.add(&g)
		}
	}
	return m
}

func TestScoreCountsEveryGameInItsRow(t *testing.T) {
	for results, want := range map[string]float64{
		"WWL": 2.0 / 3, "WW L": 2.0 / 3, "WWFL": 0.5, "WWLFF": 0.4, "W  LLL": 0.25, "WD": 0.75, "DDD": 0.5, "LLD": 1.0 / 6, "W L W": 2.0 / 3,
	} {
		standings := matchOf(results).Standings()
		a, b := standings[0].Results.Estimate(), standings[1].Against[0].Estimate()
		if math.Abs(a.Score-want) > 1e-9 || math.Abs(b.Score-(1-want)) > 1e-9 || a.Low >= want || a.High <= want {
			t.Errorf("%q gave %+v and %+v, want %v", results, a, b, want)
		}
	}
	if summary := matchOf("WWL").Summary(); !strings.Contains(summary, "66.7% [") || !strings.Contains(summary, "Games without their pair: 1.") {
		t.Error(summary)
	}
}

func TestStandingsBySideAndPair(t *testing.T) {
	s := matchOf("WDWLDLDDLF").Standings()
	got := [...]Results{s[0].Results, s[0].BySide[0], s[0].BySide[1], s[1].Results, s[1].BySide[0], s[1].BySide[1]}
	if want := [...]Results{
		{[3]int{4, 4, 2}, [5]int{1, 1, 2, 1, 0}, 0}, {Games: [3]int{1, 2, 2}}, {Games: [3]int{3, 2, 0}},
		{[3]int{2, 4, 4}, [5]int{0, 1, 2, 1, 1}, 0}, {Games: [3]int{0, 2, 3}}, {Games: [3]int{2, 2, 1}},
	}; got != want {
		t.Errorf("got %#v\nwant %#v", got, want)
	}
}

func TestSPRTKeepsItsFirstVerdict(t *testing.T) {
	m := matchOf(strings.Repeat("WW", 40) + strings.Repeat("LL", 400))
	m.boards[0].SPRT = &stats.SPRT{Elo1: 100, Alpha: 0.05, Beta: 0.05}
	// Twelve won pairs give 12 ln(0.640/0.5) = 2.96, just past ln 19.
	if summary := m.Summary(); !strings.Contains(summary, "LLR 2.96 (-2.94, 2.94) after 12 pairs; H1 accepted") {
		t.Error(summary)
	}
}

func TestSPRTCountsAGameThatFillsAGap(t *testing.T) {
	m := matchOf("WWW " + strings.Repeat("WW", 10))
	m.boards[0].SPRT = &stats.SPRT{Elo1: 100, Alpha: 0.05, Beta: 0.05}
	test := sequentialTest{SPRT: m.boards[0].SPRT}
	if test.catchUp(m) {
		t.Error("eleven pairs decide it")
	}
	if m.add(matchOf("   W").games[0]); !test.catchUp(m) {
		t.Error("twelve pairs do not decide it")
	}
}

func TestDuplicatesHaveTheSamePlayersAndMoves(t *testing.T) {
	m := matchOf("WWWWWWWW")
	for i, moves := range []string{"a b", "a b", "ab", "a b", "a b", "b a", "ab", ""} {
		m.games[i].Moves = strings.Fields(moves)
	}
	got := map[int]int{}
	for _, g := range m.counted() {
		if g.repeats != nil {
			got[g.Index] = g.repeats.Index
		}
	}
	if want := (map[int]int{3: 1, 4: 0, 6: 2}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMergeKeepsTheFirstOfEachGame(t *testing.T) {
	legal := func(results string) *Event {
		m := matchOf(results)
		for _, g := range m.games {
			g.Moves = g.Moves[:1]
		}
		return m
	}
	m := legal("WW  WW")
	if repeated, err := m.Read(strings.NewReader(fileOf(t, legal(" LLLL L")))); repeated != 2 || err != nil || !reflect.DeepEqual(m.Games(), legal("WWLLWWL").Games()) {
		t.Errorf("%d, %v, %+v", repeated, err, m.Games())
	}
}

// A field that is added to the settings must be compared too.
func TestEverySettingTellsMatchesApart(t *testing.T) {
	fresh := func() *Event {
		m := matchOf("")
		m.boards[0].SPRT = &stats.SPRT{}
		return m
	}
	for _, part := range []func(*Event) any{
		func(m *Event) any { return &m.boards[0].Settings },
		func(m *Event) any { return &m.boards[0].Players[1] },
		func(m *Event) any { return m.boards[0].SPRT },
	} {
		for i := range reflect.TypeOf(part(fresh())).Elem().NumField() {
			m := fresh()
			fields := reflect.ValueOf(part(m)).Elem()
			if fields.Type().Field(i).Tag.Get("json") == "-" { // no file holds it
				continue
			}
			switch field := fields.Field(i); field.Kind() {
			case reflect.Slice:
				field.Set(reflect.Append(field, reflect.Zero(field.Type().Elem())))
			case reflect.Pointer:
				field.SetZero()
			case reflect.String:
				field.SetString("other")
			case reflect.Bool:
				field.SetBool(true)
			default:
				field.Set(reflect.ValueOf(7).Convert(field.Type()))
			}
			if fresh().sameAs(m) == nil {
				t.Errorf("%s is not compared", fields.Type().Field(i).Name)
			}
		}
	}
}

func TestPageHoldsEveryGameAndTime(t *testing.T) {
	m := matchOf(strings.Repeat("WDL", 100))
	for i := range m.games {
		m.games[i].Moves = nil
		m.games[i].Seconds, m.games[i].Reason = []float64{float64(i), float64(i)}, "</script>"
	}
	var page strings.Builder
	if err := m.WritePage(&page); err != nil {
		t.Fatal(err)
	}
	_, script, _ := strings.Cut(page.String(), `id="data">`)
	var data struct {
		Boards []struct{ Start string }
		Games  [][]any
		Texts  []string
	}
	if err := json.NewDecoder(strings.NewReader(script)).Decode(&data); err != nil {
		t.Fatal(err)
	}
	if len(data.Games) != 300 || data.Boards[0].Start == "" || fmt.Sprint(data.Texts) != "[</script>]" || strings.Count(page.String(), "</script>") != 2 {
		t.Fatalf("%.1000s", script)
	}
	for i, row := range data.Games {
		times, _ := base64.StdEncoding.DecodeString(row[8].(string))
		time, length := binary.Uvarint(times)
		if row[0] != fmt.Sprint(i+1) || row[4] != float64(m.games[i].Winner) || (len(row) > 9) != (i >= 2) ||
			float64(time%1000)*math.Pow10(int(time/1000)) != 1e6*float64(i) || len(times) != 2*length {
			t.Errorf("game %d is %v", i, row)
		}
	}
}
