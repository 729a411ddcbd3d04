// Arena runs matches between Hex or Dynamic Connect-3 players, and reports on them.
package main

import (
	"os"
	"slices"
	"strings"

	"bitply/cmd/internal/cli"
)

func main() {
	os.Args = joinGroups(os.Args)
	cli.Main("arena", matchCommand, reportCommand, mergeCommand)
}

// groupFlags take several key=value words, as in fastchess.
var groupFlags = []string{"engine", "each", "sprt", "openings"}

// wordBreak cannot occur in an argument.
const wordBreak = "\x00"

// joinGroups makes one argument of each group, since a flag takes one value.
func joinGroups(args []string) (joined []string) {
	for i := 0; i < len(args); {
		arg := args[i]
		joined, i = append(joined, arg), i+1
		if !strings.HasPrefix(arg, "-") || !slices.Contains(groupFlags, strings.TrimLeft(arg, "-")) {
			continue
		}
		first := i
		for i < len(args) && !strings.HasPrefix(args[i], "-") {
			i++
		}
		joined = append(joined, strings.Join(args[first:i], wordBreak))
	}
	return joined
}

func words(group string) []string {
	return strings.FieldsFunc(group, func(r rune) bool { return r == 0 })
}
