package rules_test

import (
	"fmt"

	"bitply/hex/rules"
)

func ExamplePosition() {
	p := rules.NewPosition(rules.Square(3))
	for _, name := range []string{"b2", "a2", "c1", "b1", "a3"} {
		cell, _ := p.Size().ParseName(name)
		p = p.After(cell)
	}
	fmt.Print(p)
	fmt.Println(p.Winner())
	// Output:
	//    a b c
	//  1  . O X  1
	//   2  O X .  2
	//    3  X . .  3
	//        a b c
	// black true
}
