package arena

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"bitply/bench/arena/internal/play"
	"bitply/bench/stats"
)

// Settings decides what every game of a match is, or of one board of a tournament.
type Settings struct {
	Game    string   `json:"game"`  // "hex" or "dc3"
	Board   string   `json:"board"` // such as "11x11" or "5x4"
	Players []Player `json:"players,omitzero"`
	Seed    uint64   `json:"seed"`
	// Each round has one opening, which every two players play with both colours:
	// the next of Openings, or else OpeningPlies random moves.
	OpeningPlies int        `json:"opening_plies"`
	Openings     [][]string `json:"openings,omitempty"`
	// SPRT, if set, tests the first player against the second.
	SPRT *stats.SPRT `json:"sprt,omitempty"`
	// Swap, if set, is Hex's swap rule. With "pieces" a swap mirrors the first stone and changes
	// its colour; with "sides" the players exchange colours. Either allows the centre.
	Swap string `json:"swap,omitempty"`
	// AllowCentre lets the first stone of Hex go on the centre.
	AllowCentre bool `json:"allow_centre,omitempty"`
}

// NewSettings returns settings with the game's usual board, unless one is named, and
// its usual length of opening. It gives numbers to players of the same name.
func NewSettings(game, board string, players ...Player) (Settings, error) {
	s := Settings{Game: strings.ToLower(game), Board: "11x11", OpeningPlies: 2}
	if s.Game == "dc3" {
		s.Board, s.OpeningPlies = "5x4", 24
	}
	if board = strings.ToLower(board); strings.Contains(board, "x") {
		s.Board = board
	} else if board != "" {
		s.Board = board + "x" + board
	}
	taken := map[string]bool{}
	for _, p := range players {
		for name, n := p.Name, 2; taken[p.Name]; n++ {
			p.Name = fmt.Sprintf("%s-%d", name, n)
		}
		if s.Players, taken[p.Name] = append(s.Players, p), true; p.Kind == play.Server {
			s.OpeningPlies = 0
		}
	}
	_, err := s.checkedRules()
	return s, err
}

func (s Settings) checkedRules() (rules play.Rules, err error) {
	if play.Games[s.Game] == nil {
		return nil, fmt.Errorf("the game must be hex or dc3, not %q", s.Game)
	}
	rules, err = play.Games[s.Game](s.Board, s.Swap, s.AllowCentre)
	for i := 0; i < len(s.Openings) && err == nil; i++ {
		if err = checkOpening(rules, s.Openings[i]); err != nil {
			err = fmt.Errorf("opening %d on %s: %w", i+1, s.Board, err)
		}
	}
	return rules, err
}

func checkOpening(rules play.Rules, moves []string) error {
	over, err := play.Replay(rules, moves)
	if err == nil && over {
		err = errors.New("it ends the game")
	}
	return err
}

// beforeComment ends at a #, unless that is part of a link.
var beforeComment = regexp.MustCompile(`^(?:board/?#|[^#])*`)

// ParseOpenings reads one opening a line, below any titles. A # starts a comment.
func (s Settings) ParseOpenings(text string) (openings [][]string, err error) {
	rules, err := s.checkedRules()
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line = strings.TrimSpace(beforeComment.FindString(line))
		if strings.Trim(line, ",;\" \t") == "" || len(openings) == 0 && rules.IsTitle(line) {
			continue
		}
		moves, err := rules.ReadOpening(line)
		if err == nil {
			err = checkOpening(rules, moves)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		openings = append(openings, moves)
	}
	if len(openings) == 0 {
		return nil, errors.New("it has no opening")
	}
	return openings, nil
}

// openingTries is how hard a dealer looks for an opening that is new.
const openingTries = 30

// dealer returns what gives a round's opening. Each depends only on the seed and its round.
func (b board) dealer() func(round int) []string {
	random, seen, dealt := rand.New(rand.NewPCG(b.Seed, 1)), map[string]bool{}, slices.Clip(b.Openings)
	return func(round int) []string {
		for len(b.Openings) == 0 && len(dealt) <= round {
			moves, key := b.rules.Opening(random, b.OpeningPlies)
			for tries := 1; seen[key] && tries < openingTries; tries++ {
				moves, key = b.rules.Opening(random, b.OpeningPlies)
			}
			dealt, seen[key] = append(dealt, moves), true
		}
		return dealt[round%len(dealt)]
	}
}
