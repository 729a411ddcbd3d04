// Package gen works out what the Hex engine has built in, but for its networks: the opening
// book, the proof of 9x9, and the edge templates.
package gen

import (
	"context"
	"fmt"
	"log"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

// Book grows the opening book. Its searches have one thread and a limit on playouts, so the
// same settings always give the same book.
type Book struct {
	Playouts uint64 // for each position; at least 2
	Threads  int    // positions searched at once
	Network  string // a file, or "" for the built-in one
	// Write replaces a file whole.
	Write func(path string, data []byte) error
}

// Grow adds to a book's file until each board has its number of positions, which are listed
// as in "11=2000,13=500". The file is the checkpoint.
func (s Book) Grow(ctx context.Context, path, positions string) error {
	var sizes []rules.Size
	counts := map[rules.Size]int{}
	for word := range strings.SplitSeq(positions, ",") {
		name, number, _ := strings.Cut(word, "=")
		size, err := rules.ParseSize(name)
		if err != nil {
			return err
		} else if counts[size], err = strconv.Atoi(number); err != nil {
			return fmt.Errorf("%.20q is not a board and its positions, such as 11=2000", word)
		}
		sizes = append(sizes, size)
	}
	graphs, err := load(path)
	if err != nil {
		return err
	}
	if graphs[provedSize] == nil {
		if graphs[provedSize], err = s.prove(ctx, provedSize); err != nil {
			return err
		}
	}
	for _, size := range sizes {
		if graphs[size] == nil {
			graphs[size] = graph{}
		}
		for g := graphs[size]; len(g) < counts[size]; {
			// Rounds are small enough that each search hears of most that came before it.
			leaves := g.frontier(size, min(8+len(g)/32, counts[size]-len(g)))
			if len(leaves) == 0 {
				break
			}
			if err := s.expand(ctx, g, leaves); err != nil {
				return err
			}
			g.backUp()
			if err := s.Write(path, format(graphs)); err != nil {
				return err
			}
			log.Printf("%v has %d positions", size, len(g))
		}
	}
	return s.Write(path, format(graphs))
}
