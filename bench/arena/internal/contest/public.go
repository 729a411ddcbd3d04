package contest

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// PublicWords returns the settings that bear on a player's results, as a reader would
// type them. It leaves out the command and the folders, which may hold secrets.
func PublicWords(p Player) string {
	words := []string{"proto=" + p.Kind}
	add := func(key, value string) {
		if value != "" && value != "0" && value != "0s" {
			words = append(words, key+"="+value)
		}
	}
	for _, option := range p.Options {
		name, _, _ := strings.Cut(option, "=")
		add("option", name)
	}
	add("depth", strconv.Itoa(p.Depth))
	add("nodes", strconv.Itoa(p.Nodes))
	add("threads", strconv.Itoa(p.Threads))
	if p.Time < NoLimit {
		add("st", p.Time.String())
		add("timemargin", p.Margin.String())
		add("overrun", p.Overrun)
		add("hang", p.Hang.String())
	}
	return strings.Join(words, " ")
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
		private = append(append(private, word), pathInWord.FindAllString(word, -1)...)
	}
	slices.SortFunc(private, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, word := range private {
		if len(word) >= shortestSecret && !strings.Contains(p.Name, word) {
			pairs = append(pairs, word, "…")
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return folderInText.ReplaceAllString(replacer.Replace(text), "$1…/") }
}
