// Package truth gives tests independently computed results. Nothing that plays imports it.
package truth

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"bitply/bitboard"
	"bitply/dc3"
	"bitply/search"
)

//go:embed testdata
var files embed.FS

// Sample is a position with its result and every move's, for the side to move.
type Sample struct {
	Position dc3.Position
	Score    search.Score
	Moves    map[dc3.Move]search.Score
}

// Samples returns positions at every distance.
func Samples(board dc3.Board) []Sample {
	var samples []Sample
	for _, row := range rows(board, "samples") {
		s := Sample{must(dc3.ParsePosition(row[0], dc3.White)), parseScore(row[1]), map[dc3.Move]search.Score{}}
		for _, pair := range row[2:] {
			move, score, _ := strings.Cut(pair, "=")
			s.Moves[must(dc3.ParseMove(move))] = parseScore(score)
		}
		samples = append(samples, s)
	}
	return samples
}

// Totals returns the figures of one kind in order: "perft" from depth 1, "plies"
// from 0, or the single figure for "draws".
func Totals(board dc3.Board, kind string) []uint64 {
	var totals []uint64
	for _, row := range rows(board, "totals") {
		if row[0] == kind {
			totals = append(totals, must(strconv.ParseUint(row[len(row)-1], 10, 64)))
		}
	}
	return totals
}

// RandomPosition returns a position, drawn uniformly, in which the game is not over.
func RandomPosition(random *rand.Rand, board dc3.Board) dc3.Position {
	for {
		var pieces [2]bitboard.Set64
		for i, square := range random.Perm(board.Grid().All().Count())[:2*dc3.PiecesPerSide] {
			pieces[i%2] |= bitboard.Cell64(square)
		}
		p, err := dc3.NewPosition(board, pieces[0], pieces[1], dc3.Color(random.IntN(2)))
		if err == nil && !p.Outcome().Over() {
			return p
		}
	}
}

func rows(board dc3.Board, name string) [][]string {
	var all [][]string
	for line := range strings.Lines(string(must(files.ReadFile(fmt.Sprintf("testdata/%v-%s.tsv", board, name))))) {
		if !strings.HasPrefix(line, "#") {
			all = append(all, strings.Fields(line))
		}
	}
	return all
}

func parseScore(text string) search.Score {
	if plies, found := strings.CutPrefix(text, "win"); found {
		return search.Win(must(strconv.Atoi(plies)))
	}
	if plies, found := strings.CutPrefix(text, "loss"); found {
		return search.Loss(must(strconv.Atoi(plies)))
	}
	return search.Draw
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
