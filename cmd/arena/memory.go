package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"runtime/debug"

	"bitply/bench/arena"
	"bitply/cmd/internal/memory"
)

// bytesPerFileByte is the memory that games and their summary take, for their size in a file.
const bytesPerFileByte = 5

func gamesMemory(paths ...string) (bytes int64) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			bytes += bytesPerFileByte * info.Size()
		}
	}
	return bytes
}

// shortestGame is fewer bytes than the arena writes for any game.
const shortestGame = 100

// gamesIn counts the lines of some files that are long enough for a game. It leaves pipes unread.
func gamesIn(paths []string) (games int) {
	for _, path := range paths {
		if stored(path) == nil {
			continue
		}
		if file, err := os.Open(path); err == nil {
			lines := bufio.NewScanner(file)
			for lines.Buffer(nil, 1<<20); lines.Scan(); {
				games += min(len(lines.Bytes())/shortestGame, 1)
			}
			file.Close()
		}
	}
	return games
}

// requireForFiles makes room to hold the games of some match files.
func requireForFiles(paths []string) error {
	// Nearly all of the heap is games that stay, so Go's usual doubling would be waste.
	debug.SetGCPercent(20)
	return memory.Require(gamesMemory(paths...))
}

// requireForMatch refuses a match whose built-in players and earlier games do not fit.
func requireForMatch(settings arena.Settings, plan arena.Plan, path string) error {
	players := len(settings.Players)
	games := min(cmp.Or(plan.Concurrency, settings.FittingGames()), plan.Rounds*players*(players-1))
	each := settings.GameMemory() * 4 / 3 // the engines of past games leave holes in the heap
	err := memory.Require(int64(games)*each + gamesMemory(path))
	if err != nil && games > 1 && each > 0 {
		return fmt.Errorf("%w; the built-in players take %d MB in each of %d games at once (-concurrency)", err, each/memory.MB, games)
	}
	return err
}
