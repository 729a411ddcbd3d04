// Book grows the opening book, until each board has its number of positions. The file
// is the checkpoint: stop the command in any way, and run it again to go on. Searches have
// one thread and a limit on playouts, so the same flags always give the same book.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

func main() {
	log.SetFlags(log.Ltime)
	positions := flag.String("positions", "9=400,11=2800,13=1800", "how many each board should have")
	var s searcher
	flag.Uint64Var(&s.playouts, "playouts", 800, "for each position")
	flag.IntVar(&s.threads, "threads", runtime.GOMAXPROCS(0), "positions searched at once")
	flag.StringVar(&s.network, "network", "", "the network's `file` (default: the built-in one)")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("book needs one file, after its flags")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, flag.Arg(0), *positions, s); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path, positions string, s searcher) error {
	if s.threads < 1 || s.playouts < 2 {
		return errors.New("a book needs at least 1 thread and 2 playouts")
	}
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
			if err := save(path, graphs); err != nil {
				return err
			}
			log.Printf("%v has %d positions", size, len(g))
		}
	}
	return save(path, graphs)
}
