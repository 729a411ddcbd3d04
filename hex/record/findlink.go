package record

import (
	"cmp"
	"fmt"
	"iter"
	"net/url"
	"strings"
	"unicode"
)

var (
	percentEscape = pattern(`%\n?[0-9a-fA-F]\n?[0-9a-fA-F]`)
	// linkSite ends the address before a #.
	linkSite = pattern(`(?i)(?:hexworld|trmph|board)[\w./-]*$`)
	// bareLink starts a text that is only what follows the #. It needs more than a size.
	bareLink = pattern(`^\d+(?:x\d+)?(?:(?:[rc]\d+|[mn])+$|(?:[rc]\d+|[mn])*,)`)

	// secondAddress stands between the two copies of one link that Markdown, HTML and mail programs give.
	secondAddress = pattern(`^(?:\]\(|\s*[<(\[]|["'][^<>]*>)[^\s<>()\[\]]*$`)

	// A bracket is the sentence's unless a move follows it.
	variationStart = pattern(`^\((?:\n[ >]*)?(?::|[a-z](?:\n[ >]*)?\d)`)
	lineWrap       = pattern(`^[ \t]*\n[ \t>]*`) // with a mail's quotation marks
	linkPrefix     = pattern(`^(?i:(?:\d[a-z0-9]*|` + linkView + `)(?:,(?:` + linkMoves + `)*)?)`)
	oneMove        = pattern(`^(?i:[a-z]?\d+|swap)[,:]?$`)
	// strayMoves follows a link that a slip has cut short.
	strayMoves = pattern(`^(?i:[-.;/_+]+[a-z]\d|(?:\s+(?:[a-z]\d+|:[sp])+)+\s*$)`)
)

// hasLink reports whether text has a hexworld or trmph link, or is what follows the # of one.
func hasLink(text string) bool {
	for range links(text) {
		return true
	}
	return false
}

// link is what follows a #, or why that is unclear.
type link struct {
	fragment string
	before   string // the text since the last #'s link
	line     int
	err      error
}

// parseLinks numbers the links as a reader sees them. If all are the same, none need be chosen.
func parseLinks(text string, game choice) (Source, error) {
	var chosen link
	count := 0
	for l := range countedLinks(text) {
		if count++; count > 1 && game == onlyGame && l.fragment != chosen.fragment {
			return Source{}, fmt.Errorf("line %d: %w", l.line, ErrCollection)
		}
		if count == 1 || game != onlyGame {
			chosen = l
		}
		if choice(count) == game {
			break
		}
	}
	if err := cmp.Or(game.among(count), chosen.err); err != nil {
		return Source{}, err
	}
	return parseLink(chosen.fragment)
}

// countedLinks leaves out the second of a link that is written twice, as in [link](link).
func countedLinks(text string) iter.Seq[link] {
	return func(yield func(link) bool) {
		last, paired := "", true
		for l := range links(text) {
			if paired = !paired && l.fragment == last && secondAddress().MatchString(l.before); paired {
				continue
			} else if last = l.fragment; !yield(l) {
				return
			}
		}
	}
}

// links finds the links in a text. One such as #7, with no address and no move, must be the whole text.
func links(text string) iter.Seq[link] {
	text = percentEscape().ReplaceAllStringFunc(text, func(escaped string) string {
		plain, _ := url.PathUnescape(strings.ReplaceAll(escaped, "\n", ""))
		return plain
	})
	if bare := strings.TrimFunc(text, isPunctuation); !strings.Contains(text, "#") && bareLink().MatchString(bare) {
		text = "#" + strings.TrimLeftFunc(text, isPunctuation)
	}
	return func(yield func(link) bool) {
		for rest, line := text, 1; ; {
			before, after, found := strings.Cut(rest, "#")
			if !found {
				return
			}
			first := len(rest) == len(text)
			l := link{before: before, line: line + strings.Count(before, "\n")}
			if rest, line = after, l.line; after == "" || !strings.Contains("0123456789,rcmnRCMN\n", after[:1]) {
				continue
			}
			l.fragment, rest, l.err = cutLink(after)
			line += strings.Count(after[:len(after)-len(rest)], "\n")
			parts := linkForm().FindStringSubmatch(l.fragment)
			if parts == nil || l.fragment == "" {
				continue
			}
			wrapped := !strings.HasPrefix(after, l.fragment) // as in a list under the title "Game #3"
			alone := first && !wrapped && parts[1] != "" && len(strings.Fields(before)) <= 1 && strings.TrimFunc(rest, isPunctuation) == ""
			address := strings.ReplaceAll(before[max(len(before)-80, 0):], "\n", "")
			if (alone || linkMove().MatchString(parts[3]) || linkSite().MatchString(address)) && !yield(l) {
				return
			}
		}
	}
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// maxLinkBytes leaves room for variations beside the longest game.
const maxLinkBytes = 64 << 10

// linkWord returns the start of a text that may be part of a link, and counts its open brackets.
func linkWord(text string, open *int) string {
	for i, r := range text {
		switch {
		case r == '(' && variationStart().MatchString(text[i:]):
			*open++
		case r == ')' && *open > 0:
			*open--
		case r != ',' && r != ':' && (r > unicode.MaxASCII || isPunctuation(r)):
			return text[:i]
		}
	}
	return text
}

// cutLink parts a link from the text after it. A space ends a link. A line end is taken
// for a wrap if the next line starts with more of a link.
func cutLink(text string) (fragment, rest string, err error) {
	type piece struct {
		start int // in the joined pieces
		word  string
		rest  string
	}
	var pieces []piece
	var joined strings.Builder
	for wrapped, open := true, 0; wrapped && joined.Len() <= maxLinkBytes; {
		word := linkWord(text, &open)
		pieces = append(pieces, piece{joined.Len(), word, text[len(word):]})
		joined.WriteString(word)
		wrap := lineWrap().FindString(text[len(word):])
		text, wrapped = text[len(word)+len(wrap):], wrap != "" && (word != "" || len(pieces) == 1)
	}
	understood := len(linkPrefix().FindString(joined.String()[:min(joined.Len(), maxLinkBytes+1)]))
	for len(pieces) > 1 && pieces[len(pieces)-1].start >= understood {
		pieces = pieces[:len(pieces)-1]
	}
	last := pieces[len(pieces)-1]
	above := joined.String()[:last.start]
	if last.start+len(last.word) > maxLinkBytes {
		err = fmt.Errorf("a link cannot have more than %d KB", maxLinkBytes>>10)
	} else if strayMoves().MatchString(last.rest) {
		err = fmt.Errorf("it is unclear whether %.12q goes on with the link; join the two, or give the link alone", strings.TrimSpace(last.rest))
	} else if above != "" && linkPrefix().FindString(above) == above && oneMove().MatchString(last.word) && hasWords(last.rest) {
		err = fmt.Errorf("it is unclear whether %.12q goes on with the link above it; join the two, or give the link alone", last.word)
	}
	return strings.TrimRight(above+last.word, ":"), last.rest, err
}

// hasWords reports whether more than punctuation is left on the line.
func hasWords(rest string) bool {
	i := strings.IndexFunc(rest, func(r rune) bool { return r == '\n' || !isPunctuation(r) })
	return i >= 0 && rest[i] != '\n'
}
