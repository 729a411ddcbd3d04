package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"bitply/hex/rules"
)

// phase is 0 in the opening, 1 in the middle game and 2 in the endgame, by how full the board is.
func phase(p rules.Position) int {
	switch cells := p.Size().Cells().Count(); {
	case 16*(cells-p.Empty().Count()) < cells:
		return 0
	case 5*(cells-p.Empty().Count()) < cells:
		return 1
	}
	return 2
}

// form is how well some moves were played.
type form struct {
	Moves int `json:"moves"`
	// Accuracy is the part of their chances that the moves kept, so those in a lost game hardly count.
	// It is nil if they had none.
	Accuracy     *float64 `json:"accuracy"`
	Inaccuracies int      `json:"inaccuracies"`
	Mistakes     int      `json:"mistakes"`
	Blunders     int      `json:"blunders"`
	had, kept    float64
}

func (f *form) add(v *verdict) {
	f.Moves, f.had, f.kept = f.Moves+1, f.had+chance(v.before), f.kept+chance(v.after)
	if f.had > 0 {
		f.Accuracy = new(math.Round(1e4*f.kept/f.had) / 1e4)
	}
	if v.mark != unmarked {
		*[]*int{inaccuracy: &f.Inaccuracies, mistake: &f.Mistakes, blunder: &f.Blunders}[v.mark]++
	}
}

func (f form) accuracy() string {
	if f.Accuracy == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100**f.Accuracy)
}

// fault is a marked move in one of many games.
type fault struct {
	Game int `json:"game"`
	Move
	verdict *verdict
}

// worstMoves is how many are listed for a player.
const worstMoves = 3

// standing sums up one player's games.
type standing struct {
	Name  string `json:"name"`
	Games int    `json:"games"`
	Won   int    `json:"won"`
	form
	Opening form    `json:"opening"`
	Middle  form    `json:"middle"`
	Endgame form    `json:"endgame"`
	Worst   []fault `json:"worst"`
}

func (s *standing) add(game int, r *Review, side rules.Player) {
	s.Games++
	if winner, known := r.game.Result(); known && winner == side {
		s.Won++
	}
	for i := range r.moves {
		v := &r.moves[i]
		if v.side != side || v.exempt && v.mark == unmarked {
			continue
		}
		s.form.add(v)
		[]*form{&s.Opening, &s.Middle, &s.Endgame}[phase(v.position)].add(v)
		if v.mark != unmarked {
			s.Worst = append(s.Worst, fault{game, v.json(), v})
		}
	}
	slices.SortStableFunc(s.Worst, func(a, b fault) int { return cmp.Compare(b.verdict.drop(), a.verdict.drop()) })
	s.Worst = s.Worst[:min(len(s.Worst), worstMoves)]
}

// players returns those with the most games first. Case and spacing do not tell names apart,
// and a player without a name goes by the colour.
func (b *Batch) players() []*standing {
	list, named := []*standing{}, map[string]*standing{}
	for i, r := range b.reviews {
		for side := range rules.Player(2) {
			name := cmp.Or(plain(r.game.Players[side]), title(side))
			key := strings.ToLower(name)
			if named[key] == nil {
				named[key] = &standing{Name: name, Worst: []fault{}}
				list = append(list, named[key])
			}
			named[key].add(i+1, r, side)
		}
	}
	slices.SortStableFunc(list, func(a, b *standing) int { return cmp.Compare(b.Games, a.Games) })
	return list
}

// String says where each game was lost, and how each player played.
func (b *Batch) String() string {
	var out strings.Builder
	if err := b.Stopped(); err != nil {
		fmt.Fprintf(&out, "The review was %v.\n\n", err)
	}
	for _, err := range b.Skipped {
		fmt.Fprintf(&out, "Skipped %s\n\n", plain(err.Error()))
	}
	if len(b.reviews) == 0 {
		return out.String()
	}
	for i, r := range b.reviews {
		fmt.Fprintf(&out, "%3d. %s: %s\n     %s\n", i+1, plain(b.Entries[i].Name), r.heading(), r.outcome())
	}
	rows, worst := "player\tgames\twon\taccuracy\topening\tmiddle\tendgame\tblunders\tmistakes\tinaccuracies\n", ""
	for _, s := range b.players() {
		rows += fmt.Sprintf("%s\t%5d\t%3d\t%8s\t%7s\t%6s\t%7s\t%8d\t%8d\t%12d\n",
			s.Name, s.Games, s.Won, s.accuracy(), s.Opening.accuracy(), s.Middle.accuracy(), s.Endgame.accuracy(), s.Blunders, s.Mistakes, s.Inaccuracies)
		for _, f := range s.Worst {
			v := f.verdict
			worst += fmt.Sprintf("%s\t%4d\t%4d\t%s\t%6s\t%5s\t%s\t%s\n", s.Name, f.Game, v.number, v.name(), odds(v.before), odds(v.after), v.label(), f.Better)
		}
	}
	fmt.Fprintf(&out, "\nAccuracy is the part of the chance of winning that a player's moves kept.\n\n%s", table(rows))
	if worst != "" {
		fmt.Fprintf(&out, "\nThe worst moves:\n\n%s", table("player\tgame\tmove\tplayed\tbefore\tafter\tmark\tbetter\n"+worst))
	}
	return out.String()
}

// MarshalJSON writes the object that docs/review.md describes.
func (b *Batch) MarshalJSON() ([]byte, error) {
	type game struct {
		Source string `json:"source"`
		reviewJSON
	}
	games, skipped := []game{}, []string{}
	for i, r := range b.reviews {
		games = append(games, game{b.Entries[i].Name, r.json()})
	}
	for _, err := range b.Skipped {
		skipped = append(skipped, err.Error())
	}
	return json.Marshal(map[string]any{"complete": b.Stopped() == nil, "games": games, "players": b.players(), "skipped": skipped})
}
