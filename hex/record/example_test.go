package record_test

import (
	"fmt"
	"log"

	"bitply/hex/record"
)

func Example() {
	game, err := record.Read("https://hexworld.org/board/#13r9c1,a13:sj4")
	if err != nil {
		log.Fatal(err)
	}
	p := game.Position()
	ply, err := record.ParsePly(p.Size(), p.Turn(), "d10")
	if err == nil {
		err = game.Play(ply)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(game.SGF())
	// Output:
	// (;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[13]
	// ;B[a13];W[swap-pieces];B[j4];W[d10])
}
