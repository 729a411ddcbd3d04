package main

import (
	"slices"
	"strconv"
	"strings"
)

// groupFlags take several key=value words, as in fastchess.
var groupFlags = []string{"engine", "each", "sprt", "openings"}

// joinGroups makes one argument of each group, since a flag takes one value. The
// flag package shows that value in its errors, so it reads as the user typed it.
func joinGroups(args []string) (joined []string) {
	for i := 0; i < len(args); {
		arg := args[i]
		i++
		flag, word, attached := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			return append(joined, args[i-1:]...)
		case !strings.HasPrefix(arg, "-") || !slices.Contains(groupFlags, strings.TrimLeft(flag, "-")):
			joined = append(joined, arg)
		case attached:
			joined = append(joined, flag+"="+quoteWord(word))
		default:
			var group []string
			for ; i < len(args) && !strings.HasPrefix(args[i], "-"); i++ {
				group = append(group, quoteWord(args[i]))
			}
			joined = append(joined, arg, strings.Join(group, " "))
		}
	}
	return joined
}

func quoteWord(word string) string {
	if strings.ContainsAny(word, ` "`) {
		return strconv.Quote(word)
	}
	return word
}

// words undoes joinGroups.
func words(group string) (all []string) {
	for group != "" {
		word, rest, _ := strings.Cut(group, " ")
		if quoted, err := strconv.QuotedPrefix(group); err == nil && group[0] == '"' {
			word, _ = strconv.Unquote(quoted)
			rest = group[len(quoted):]
		}
		if group = rest; word != "" {
			all = append(all, word)
		}
	}
	return all
}
