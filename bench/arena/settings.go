// Package arena runs and referees matches and tournaments of Hex and Dynamic
// Connect-3, records them, and sums them up.
package arena

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitply/bench/arena/internal/contest"
	"bitply/bench/arena/internal/dc3game"
	"bitply/bench/arena/internal/hexgame"
	"bitply/bench/stats"
	"bitply/dc3"
	hex "bitply/hex/rules"
)

// Player is a player's settings. Make one with ParsePlayer.
type Player = contest.Player

// ParsePlayer reads key=value words, such as "proto=htp", "cmd=mohex" and "st=1".
func ParsePlayer(words ...string) (Player, error) { return contest.ParsePlayer(usualTime, words) }

const usualTime = time.Second

// Defaults are what every player has, unless its own words say otherwise.
type Defaults struct {
	// Time is for a move. Unlike st= among the Words, it does not limit a player with depth= or nodes=.
	Time  time.Duration
	Words []string
}

// Player is ParsePlayer with these defaults.
func (d Defaults) Player(words ...string) (Player, error) {
	return contest.ParsePlayer(d.Time, slices.Concat(d.Words, words))
}

// Settings decides what every game of a match is. Two files with equal settings
// are parts of one match.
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

// NewSettings returns settings with the game's usual board, unless one is named,
// and its usual length of opening.
func NewSettings(game, board string, players ...Player) (Settings, error) {
	s := Settings{Game: strings.ToLower(game), Board: strings.ToLower(board), Players: slices.Clone(players), OpeningPlies: 2}
	switch {
	case s.Game == "dc3" && s.Board == "":
		s.Board = "5x4"
	case s.Board == "":
		s.Board = "11x11"
	case !strings.Contains(s.Board, "x"):
		s.Board += "x" + s.Board
	}
	if s.Game == "dc3" {
		s.OpeningPlies = 24
	}
	if s.startsFixed() {
		s.OpeningPlies = 0
	}
	taken := map[string]bool{}
	for i := range s.Players {
		for name, n := s.Players[i].Name, 2; taken[s.Players[i].Name]; n++ {
			s.Players[i].Name = fmt.Sprintf("%s-%d", name, n)
		}
		taken[s.Players[i].Name] = true
	}
	_, err := s.rules()
	return s, err
}

// startsFixed says that a player cannot be given an opening: the game server's
// protocol has no way to tell a program its own moves.
func (s Settings) startsFixed() bool {
	return slices.ContainsFunc(s.Players, func(p Player) bool { return p.Kind == contest.Server })
}

func (s Settings) rules() (contest.Game, error) {
	switch s.Game {
	case "dc3":
		if s.Swap != "" || s.AllowCentre {
			return nil, errors.New("-swap and -allow-centre are for Hex")
		}
		board, err := dc3.ParseBoard(s.Board)
		return dc3game.Game{Board: board}, err
	case "hex":
		across, down, _ := strings.Cut(s.Board, "x")
		width, errWidth := strconv.Atoi(across)
		height, errHeight := strconv.Atoi(down)
		if errWidth != nil || errHeight != nil {
			return nil, fmt.Errorf("the board must be a size such as 11 or 7x9, not %q", s.Board)
		}
		size, err := hex.NewSize(width, height)
		game := hexgame.Game{Size: size, Swap: s.Swap, AllowCentre: s.AllowCentre}
		return game, cmp.Or(err, game.Check())
	}
	return nil, fmt.Errorf("the game must be hex or dc3, not %q", s.Game)
}

// maxPlayers keeps a round robin's tables small.
const maxPlayers = 256

// check looks at what can be judged without the players' programs.
func (s Settings) check() error {
	switch err := s.checkRules(); {
	case err != nil:
		return err
	case len(s.Players) < 2 || len(s.Players) > maxPlayers:
		return fmt.Errorf("a match needs from 2 to %d players, not %d", maxPlayers, len(s.Players))
	case s.startsFixed() && s.OpeningPlies+len(s.Openings) > 0:
		return errors.New("proto=server players always start from the start position, so there can be no openings")
	case s.SPRT != nil && len(s.Players) != 2:
		return errors.New("an SPRT needs exactly two players")
	case s.SPRT != nil && s.SPRT.Check() != nil:
		return s.SPRT.Check()
	}
	return nil
}

// checkRules leaves the players aside.
func (s Settings) checkRules() error {
	rules, err := s.rules()
	if err != nil {
		return err
	}
	for i, opening := range s.Openings {
		if err := checkOpening(rules, opening); err != nil {
			return fmt.Errorf("opening %d: %w", i+1, err)
		}
	}
	return nil
}

func checkOpening(rules contest.Game, moves []string) error {
	over, err := replay(rules, moves)
	if err == nil && over {
		err = errors.New("it ends the game")
	}
	return err
}

// beforeComment ends at a #, unless that is part of a link.
var beforeComment = regexp.MustCompile(`^(?:board/?#|[^#])*`)

// ParseOpenings reads one opening a line, below any titles. A # starts a comment.
func (s Settings) ParseOpenings(text string) (openings [][]string, err error) {
	rules, err := s.rules()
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

// replay checks some moves, and reports whether they end the game.
func replay(rules contest.Game, moves []string) (over bool, err error) {
	referee := rules.Start()
	for i, move := range moves {
		if over {
			return over, fmt.Errorf("move %d comes after the end", i+1)
		}
		if err := referee.Play(move); err != nil {
			return over, fmt.Errorf("move %d: %w", i+1, err)
		}
		_, reason := referee.Outcome()
		over = reason != ""
	}
	return over, nil
}

// pairings lists who meets whom in a round.
func (s Settings) pairings() (pairs [][2]int) {
	for b := range s.Players {
		for a := range b {
			pairs = append(pairs, [2]int{a, b})
		}
	}
	return pairs
}

// fixture returns a game's round and players, first mover first. Games 2n and
// 2n+1 are a pair. The numbering does not depend on the number of rounds.
func fixture(pairings [][2]int, index int) (round int, players [2]int) {
	pair := pairings[index/2%len(pairings)]
	return index / 2 / len(pairings), [2]int{pair[index%2], pair[1-index%2]}
}

// names returns the names of a game's players, first mover first.
func (s Settings) names(pairings [][2]int, index int) [2]string {
	_, players := fixture(pairings, index)
	return [2]string{s.Players[players[0]].Name, s.Players[players[1]].Name}
}

// openingTries is how hard the book looks for an opening that is new.
const openingTries = 30

// book deals the rounds' openings. Each depends only on the seed and its round.
type book struct {
	settings Settings
	rules    contest.Game
	random   *rand.Rand
	dealt    [][]string
	seen     map[string]bool
}

func newBook(s Settings, rules contest.Game) *book {
	return &book{settings: s, rules: rules, random: rand.New(rand.NewPCG(s.Seed, 1)), seen: map[string]bool{}}
}

func (b *book) opening(round int) []string {
	if given := b.settings.Openings; len(given) > 0 {
		return given[round%len(given)]
	}
	for len(b.dealt) <= round {
		moves, key := b.rules.Opening(b.random, b.settings.OpeningPlies)
		for tries := 1; b.seen[key] && tries < openingTries; tries++ {
			moves, key = b.rules.Opening(b.random, b.settings.OpeningPlies)
		}
		b.dealt, b.seen[key] = append(b.dealt, moves), true
	}
	return b.dealt[round]
}
