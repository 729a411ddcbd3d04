package engine_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"bitply/hex/engine"
	"bitply/hex/record"
)

func ExampleEngine_Move() {
	game, err := record.Read("(;GM[11]SZ[3];B[a3];W[b1];B[b2];W[a1])")
	if err != nil {
		log.Fatal(err)
	}
	e, err := engine.New(engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()

	p := game.Position()
	move := e.Move(context.Background(), engine.Turn{Position: p, Clock: engine.NewClock(time.Now().Add(time.Second))})
	fmt.Println(move.Player, "plays", move.Name(p.Size()))
	<-move.Done
	// Output: black plays c1
}
