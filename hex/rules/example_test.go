package rules_test

import (
	"fmt"

	"bitply/hex/rules"
)

func Example() {
	size := rules.Square(13)
	p := rules.NewPosition(size)
	for row := range 12 {
		p = p.With(rules.Black, size.Named(6, row))
	}
	for cell := range p.WinningCells(rules.Black).All() {
		winner, _ := p.After(cell).Winner()
		fmt.Println(size.Name(cell), "wins for", winner)
	}
	// Output:
	// g13 wins for black
	// f13 wins for black
}
