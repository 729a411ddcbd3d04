package record

import "fmt"

// Node is a node of a record's SGF tree. Its values have no escapes.
type Node struct {
	Parent     int                 `json:"parent"` // an earlier node, or -1 for the root
	Properties map[string][]string `json:"properties"`
}

// Nodes returns the tree that [Game.SGF] writes, with every variation, for an editor.
// A node's first child continues its line.
func (g *Game) Nodes(most int) (nodes []Node, err error) {
	last, forks := -1, []int{}
	for p := range (tree{text: g.SGF()}).tokens() {
		switch p.name {
		case "(":
			forks = append(forks, last)
		case ")":
			last, forks = forks[len(forks)-1], forks[:len(forks)-1]
		case ";":
			if len(nodes) == most {
				return nil, fmt.Errorf("with its variations, the record has more than %d moves", most)
			}
			nodes, last = append(nodes, Node{last, map[string][]string{}}), len(nodes)
		default:
			nodes[last].Properties[p.name] = append(nodes[last].Properties[p.name], p.text())
		}
	}
	return nodes, nil
}
