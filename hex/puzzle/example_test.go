package puzzle_test

import (
	"context"
	"fmt"

	"bitply/hex/engine"
	"bitply/hex/puzzle"
)

func ExampleTry() {
	e, err := engine.New(engine.Options{})
	if err != nil {
		panic(err)
	}
	defer e.Close()
	p := puzzle.BuiltIn()[0]
	right, _ := puzzle.Try(context.Background(), e, p.Position, p.Answer)
	wrong, _ := puzzle.Try(context.Background(), e, p.Position, p.Position.Empty().Without(p.Answer).First())
	fmt.Println(right.Wins, wrong.Wins)
	// Output: true false
}
