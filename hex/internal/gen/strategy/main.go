// Strategy grows, packs and verifies the proof that package strategy holds. See docs/solver.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"

	"bitply/hex/internal/strategy"
	"bitply/hex/rules"
)

// A leaf is grown to take leafNodes at most. The limit in verifying is what one slow core
// does in a quarter of a move, and leaves room for the solver to change.
const leafNodes, limitNodes = 2500, 4000

// firstStone touches the centre along the short diagonal, which makes it the strongest that is allowed.
const firstStone = "f4"

const usage = `usage: strategy grow [flags] FOLDER         prove White's replies, or go on proving them
       strategy pack [flags] FOLDER FILE    write the claims that are needed
       strategy verify [flags] FILE         check them from the rules
`

func main() {
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	side := flag.Int("board", 9, "the board's `side`, from 2 to 11")
	first := flag.String("first", firstStone, "Black's first `cell`")
	threads := flag.Int("threads", runtime.GOMAXPROCS(0), "threads that solve")
	megabytes := flag.Int("hash", 2048, "`MB` for the table of grow")
	shard := flag.String("shard", "1/1", "grow only part `K/N` of the replies")
	sample := flag.Int("sample", 0, "if not 0, verify only this many claims, drawn at random")
	if len(os.Args) < 2 {
		flag.Usage()
		os.Exit(2)
	}
	_ = flag.CommandLine.Parse(os.Args[2:]) // it exits by itself

	j := job{folder: flag.Arg(0), threads: *threads, megabytes: *megabytes, leafNodes: leafNodes}
	if _, err := fmt.Sscanf(*shard+"\n", "%d/%d\n", &j.shard, &j.shards); err != nil || j.shard < 1 || j.shard > j.shards {
		log.Fatalf("-shard %q is not K/N, with K from 1 to N", *shard)
	} else if *side < 2 || *side > 11 || *threads < 1 || *megabytes < 1 || *sample < 0 {
		log.Fatal("-board must be from 2 to 11, -threads and -hash positive, and -sample not negative")
	}
	cell, err := rules.Square(*side).ParseName(*first)
	if err != nil {
		log.Fatal(err)
	}
	j.shard, j.start = j.shard-1, rules.NewPosition(rules.Square(*side)).After(cell)
	switch command := fmt.Sprint(os.Args[1], "/", flag.NArg()); command {
	case "grow/1":
		err = j.run(context.Background())
	case "pack/2":
		err = pack(j.folder, flag.Arg(1), j.start)
	case "verify/1":
		err = verify(flag.Arg(0), j.start, *sample, *threads)
	default:
		flag.Usage()
		os.Exit(2)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func pack(folder, path string, start rules.Position) error {
	claims, err := readFolder(folder, start.Size())
	if err != nil {
		return err
	}
	root := strategy.ZoneOf(start)
	p := proof{start.Size(), claims}
	p.claims = p.needed(root)
	if open := p.openReplies(root); len(open) > 0 {
		log.Printf("%d replies are still open: %v", len(open), open)
	} else {
		p.claims = append(p.claims, strategy.Claim{Zone: root})
	}
	log.Printf("%d of %d claims are needed", len(p.claims), len(claims))
	return write(path, p.size, p.claims)
}

// drawn returns so many claims at random, the same each time, or all of them for 0.
func drawn(claims []strategy.Claim, count int) []strategy.Claim {
	claims = slices.Clone(claims)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(claims), func(i, k int) { claims[i], claims[k] = claims[k], claims[i] })
	if count == 0 {
		return claims
	}
	return claims[:min(count, len(claims))]
}

func verify(path string, start rules.Position, sample, threads int) error {
	claims, err := read(path, start.Size())
	if err != nil {
		return err
	} else if len(claims) == 0 {
		return errors.New(path + " has no claims")
	}
	p, chosen := proof{start.Size(), claims}, drawn(claims, sample)
	nodes, err := p.verify(context.Background(), chosen, limitNodes, threads, func(done int) {
		if done%5000 == 0 {
			log.Printf("%d of %d claims", done, len(chosen))
		}
	})
	if err != nil {
		return err
	}
	var leaves, total uint64
	for i, c := range chosen {
		if total += nodes[i]; c.Leaf {
			leaves++
		}
	}
	fmt.Printf("%d of %d claims hold. %d are leaves, which took %d nodes, and at most %d.\n", len(chosen), len(claims), leaves, total, slices.Max(nodes))
	if open := p.openReplies(strategy.ZoneOf(start)); len(open) > 0 {
		return fmt.Errorf("%d first replies are open: %v", len(open), open)
	}
	fmt.Println("Every first reply is answered.")
	return nil
}
