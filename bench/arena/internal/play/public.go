package play

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// PublicWords returns the settings that bear on a player's results, as a reader would
// type them. It leaves out the command and the folders, which may hold secrets.
func PublicWords(p Player) string {
	text := "proto=" + p.Kind
	for _, option := range p.Options {
		name, _, _ := strings.Cut(option, "=")
		text += " option=" + name
	}
	text += fmt.Sprintf(" depth=%d nodes=%d threads=%d", p.Depth, p.Nodes, p.Threads)
	if p.Time < NoLimit {
		text += fmt.Sprintf(" st=%v timemargin=%v overrun=%s hang=%v", p.Time, p.Margin, p.Overrun, p.Hang)
	}
	isUnset := func(word string) bool { return strings.HasSuffix(word, "=0") || strings.HasSuffix(word, "=0s") }
	return strings.Join(slices.DeleteFunc(strings.Fields(text), isUnset), " ")
}

// shortestSecret spares words such as -v and 10, whose removal would only garble a message.
const shortestSecret = 4

var folderInText = regexp.MustCompile(`(^|[\s"'(=])(?:[A-Za-z]:)?(?:[/\\][^\s"'/\\]+)+[/\\]`)

// Censor returns what takes the player's arguments and folders out of a message, which may quote them.
func Censor(p Player) func(string) string {
	private := []string{p.Dir}
	for i, word := range slices.Concat(p.Command, p.Init) {
		if i == 0 { // the program's name is its default name in the tables
			word = word[:strings.LastIndexAny(word, `/\`)+1]
		}
		private = append(private, pathsIn(word)...)
	}
	slices.SortFunc(private, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, word := range private {
		if len(word) >= shortestSecret && !strings.Contains(p.Name, word) {
			pairs = append(pairs, word, "…")
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return folderInText.ReplaceAllString(replacer.Replace(text), "$1…/") }
}
