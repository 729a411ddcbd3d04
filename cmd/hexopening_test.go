package cmd

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type advisedMove struct {
	Move   string
	Chance float64
	PV     []string
}

func answerOf[T any](p *process) (answer T) {
	p.t.Helper()
	if err := json.Unmarshal(p.ends(0, "", "").stdout.Bytes(), &answer); err != nil {
		p.t.Fatalf("%q: %v", p.Args, err)
	}
	return answer
}

func TestOneOpinionOfEveryFirstStone(t *testing.T) {
	if testing.Short() {
		t.Skip("starts hundreds of programs")
	}
	type advice struct {
		advisedMove
		Candidates, Stones, Fairest []advisedMove
	}
	names := func(list []advisedMove) (names []string) {
		for _, c := range list {
			names = append(names, c.Move)
		}
		return names
	}
	for _, side := range []int{11, 13} {
		board := fmt.Sprintf("%dx%[1]d", side)
		swapMap := answerOf[advice](run(t, "", "hex swapmap -json -board", board))
		fairest := names(swapMap.Fairest)
		if len(swapMap.Stones) != side*side || len(fairest) != 5 {
			t.Fatalf("the map is %+v", swapMap)
		}
		for _, line := range []string{"hex analyze -json -swap -top 5", "hex book -json -swap"} {
			if got := names(answerOf[advice](run(t, "", line, board)).Candidates)[:5]; !slices.Equal(got, fairest) {
				t.Errorf("%s %s: %v, but the map has %v", line, board, got, fairest)
			}
		}
		best := answerOf[advice](run(t, "", "hex analyze -json", board)).Move
		run(t, "", "hex play -black engine -white human", board).ends(0, `1\. black plays `+best+`\n`, "")
		for range 10 {
			run(t, "", "hex play -swap -black engine -white human", board).ends(0, `1\. black plays (`+strings.Join(fairest, "|")+`)\n`, "")
		}

		// In each game White leaves the stone, and makes the best reply.
		games := ""
		for _, stone := range swapMap.Stones {
			games += fmt.Sprintf("(;GM[11]SZ[%d];B[%s];W[%s])", side, stone.Move, stone.PV[1])
		}
		reviews := answerOf[struct {
			Games []struct {
				Moves []struct {
					Before, After float64
					Better        string
				}
			}
		}](run(t, games, "hex review -json -swap -threads 1 -playouts 1 -"))

		for i, stone := range swapMap.Stones {
			swaps, white := stone.Chance > 0.5, max(stone.Chance, 1-stone.Chance)
			analysis := answerOf[advice](run(t, "", "hex analyze -json -swap", board, stone.Move))
			game := run(t, "", "hex play -swap -playouts 1", board+" "+stone.Move).ends(0, `2\. white plays`, "").stdout.String()
			first, second := reviews.Games[i].Moves[0], reviews.Games[i].Moves[1]
			even := math.Round(100*white) == 50 // a review names no better move for less than a point
			if (analysis.Move == "swap-pieces") != swaps || regexp.MustCompile("white plays swap").MatchString(game) != swaps ||
				(second.Better == "swap-pieces") != swaps && !even || first.Better != "" && first.Better != fairest[0] ||
				max(math.Abs(analysis.Chance-white), math.Abs(second.Before-white), math.Abs(1-first.After-white)) > 1e-6 {
				t.Errorf("%s: the map has %+v, the analysis %+v, the review %+v, and the game\n%s", board, stone, analysis, reviews.Games[i], game)
			}
		}
	}
}
