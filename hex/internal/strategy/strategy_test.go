package strategy

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

// Each true claim is played on at random, and whatever is still within it must be won.
func TestClaimsHoldWhereverTheyAreSaidTo(t *testing.T) {
	random, size := rand.New(rand.NewPCG(1, 1)), rules.Square(5)
	var withIntruders, refused int
	for range 600 {
		p, brute := truth.LatePositionOn(random, size, 9).WithTurn(rules.White), truth.Brute{}
		if brute.MoverWins(p) {
			continue
		}
		claim := ZoneOf(p)
		for cell := range claim.Cells.Cells() {
			z := claim.White(cell)
			if outside := slices.Collect(side11.Cells(size).AndNot(claim.All()).Cells()); random.IntN(2) == 0 {
				z = z.Black(outside[random.IntN(len(outside))])
			}
			moves := z.Reaching(size, claim)
			if moves.Empty() {
				refused++
			}
			for move := range moves.Cells() {
				if withIntruders++; brute.MoverWins(z.Black(move).Position(size, rules.White)) {
					t.Fatalf("%s does not win on\n%v", size.Name(side11.Cell(move)), z.Position(size, rules.Black))
				}
			}
		}
	}
	if withIntruders < 100 || refused < 100 {
		t.Errorf("only %d intrusions were answered, and %d were not", withIntruders, refused)
	}
}

func TestFileKeepsItsClaimsAndNamesItsDamage(t *testing.T) {
	size := rules.Square(11)
	z := ZoneOf(rules.NewPosition(size).After(size.Named(0, 10)).After(size.Named(3, 3)))
	claims := []Claim{{z, true}, {z.Black(0), false}}
	data := string(claims[1].Append(claims[0].Append(Header(size))))
	if s, err := Parse(data + "cut short"); err != nil || s.Size != size || !slices.Equal(slices.Collect(s.Claims()), claims) {
		t.Errorf("%+v, %v", s, err)
	}
	for damaged, wanted := range map[string]string{
		"": "no strategy", strings.Replace(data, "ST\x01", "ST\x02", 1): "version 1",
		string(Header(rules.Square(12))): "size", string(claims[0].Append(Header(rules.Square(9)))): "no position",
	} {
		if _, err := Parse(damaged); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%v, want %q", err, wanted)
		}
	}
	if s, err := Parse(builtIn); err != nil || s != BuiltIn() || len(builtIn) > 8<<20 {
		t.Errorf("the built-in file has %d bytes: %v", len(builtIn), err)
	}
}

// Target: under 5 ms.
func BenchmarkAdvise(b *testing.B) {
	p := rules.NewPosition(rules.Square(9))
	for name := range strings.FieldsSeq("f4 e6 d6 d7 c7 c9 b8 f5 e5 g3 g4 h2 f3 a9 e8 b9") {
		cell, _ := p.Size().ParseName(name)
		p = p.After(cell)
	}
	for b.Loop() {
		BuiltIn().Advise(p)
	}
}
