package core

import "bitply/hex/rules"

// Link is a virtual connection from a group of stones to one of its player's edges.
type Link struct {
	Group, Carrier rules.Cells
	// Edge is 0 for the first row or column of [rules.CellAt], and 1 for the last.
	Edge int
}

// Linker is the part of every [Board] that only people need.
type Linker interface {
	// Links returns the smallest link that H-search finds for each group and edge, on a board that
	// nobody has won. The search ends once it joins the two edges.
	Links(rules.Player) []Link
}
