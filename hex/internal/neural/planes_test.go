package neural_test

import (
	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

func init() {
	neural.PlanesOf = func(p rules.Position) func() *neural.Grid {
		b, in := side11.New(p), new(side11.Input)
		return func() *neural.Grid {
			in.Set(&b, b.Vulnerable())
			return &in.Grid
		}
	}
}
