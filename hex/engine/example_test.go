package engine_test

import (
	"context"
	"fmt"
	"log"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
)

func Example() {
	e, err := engine.New(engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()

	// Black has column g, but for a gap that White can close.
	size := rules.Square(13)
	p := rules.NewPosition(size)
	for row := range 13 {
		p = p.With(rules.Black, size.Named(6, row))
	}
	p = p.Without(size.Named(6, 6)).With(rules.White, size.Named(5, 6)).With(rules.White, size.Named(7, 6))

	r := e.Search(context.Background(), p, analysis.Limits{Playouts: 100})
	fmt.Println(size.Name(r.Move), analysis.Verdict(r.Score), analysis.Chance(r.Score))
	// Output: g7 win 1
}
