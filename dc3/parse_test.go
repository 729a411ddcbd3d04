package dc3_test

import (
	"fmt"
	"strings"
	"testing"

	"bitply/dc3"
)

// rowsAs writes each row of a board with a format that takes its number and its text.
func rowsAs(format, board string) (text string) {
	for i, row := range strings.Split(strings.TrimSuffix(board, "\n"), "\n") {
		text += fmt.Sprintf(format+"\n", i+1, row)
	}
	return text
}

func TestPastedBoards(t *testing.T) {
	for _, board := range []dc3.Board{dc3.Small, dc3.Large} {
		clean := board.Start().String()
		header := "1,2,3,4,5,6,7"[:2*board.Grid().Width()-1]
		trailing := rowsAs("%[2]s,", clean)
		for _, text := range []string{
			trailing, strings.TrimSuffix(trailing, ",\n"), rowsAs("%[2]s,,", clean), strings.ReplaceAll(trailing, ",", ";"),
			rowsAs("%[2]s,", strings.ReplaceAll(board.Start().Compact(), "/", "\n")),
			rowsAs("%d,%s,", clean),
			"  " + header + ",\n" + rowsAs("%d %s,", clean),
			" ," + header + ",\n" + rowsAs("%d , %s,", clean),
			"Position 1/2, from Tuesday\n" + clean,
			board.String() + "\n=====\n\n" + header + "\n" + clean,
			"Échiquier,,,,\n" + clean + "What now?\n",
			strings.ReplaceAll(clean, ",", "\t"),
			"Title,,,,\n,,,,\n" + header + "\n" + clean,
			"```\n" + clean + "```",
			"~~~ text\r\n" + clean + "~~~\r\n",
			"`" + board.Start().Compact() + "`",
			"White to move:\n```csv\n" + trailing + "```\n",
		} {
			if p, err := dc3.ParsePosition(text, dc3.White); err != nil || p != board.Start() {
				t.Errorf("%q gave %v, %v", text, p.Compact(), err)
			}
		}
	}
}

func TestEmptyRowUnderATitle(t *testing.T) {
	want := "...../00.../1101./0..1."
	for _, text := range []string{"Title,,,,\n,,,,\n,,,,\n0,0,,,\n1,1,0,1,\n0,,,1,\n", "Title\n,,,,\n0,0,,,\n1,1,0,1,\n0,,,1,\n"} {
		if p, err := dc3.ParsePosition(text, dc3.White); err != nil || p.Compact() != want {
			t.Errorf("%q gave %v, %v", text, p.Compact(), err)
		}
	}
}

func TestEmptyRowsUnderABoard(t *testing.T) {
	for _, board := range []dc3.Board{dc3.Small, dc3.Large} {
		clean, width := board.Start().String(), board.Grid().Width()
		header := "1,2,3,4,5,6,7"[:2*width-1]
		for count := 1; count <= 9; count++ {
			empty := strings.Repeat(strings.Repeat(",", width-1)+"\n", count)
			for _, text := range []string{
				clean + empty,
				strings.ReplaceAll(clean+empty, ",", ";"),
				strings.ReplaceAll(clean+empty, ",", "\t"),
				rowsAs("%[2]s,", clean+empty),
				clean + "What now?\n" + empty,
				clean + empty + "What now?\n",
				"Title\n" + empty + header + "\n" + clean + empty,
				"Title\n" + empty + rowsAs("%d,%s", clean) + empty,
			} {
				if p, err := dc3.ParsePosition(text, dc3.White); err != nil || p != board.Start() {
					t.Errorf("%q gave %v, %v", text, p.Compact(), err)
				}
			}
		}
	}
}

func TestAmbiguousPastesAreRefused(t *testing.T) {
	small, large := dc3.Small.Start().String(), dc3.Large.Start().String()
	const unclear = "not clear which of the empty ones"
	for text, want := range map[string]string{
		"Black to move\n" + small:                                "line 1 says that black is to move",
		small + "to move:   black\n":                             "line 5 says that black is to move",
		small + "and then\n" + small:                             "9 rows",
		rowsAs("%[2]s,1", small):                                 "row 1 has 6 squares",
		rowsAs("%d %s,", large):                                  "remove the numbers, or the trailing commas",
		strings.ReplaceAll(rowsAs("%[2]s,,", small), ",", "\t"):  "row 1 has 7 squares",
		"NaN" + small[1:]:                                        `line 1: column 1 holds "NaN"`,
		",,,,,,\n" + large:                                       unclear,
		"Title\n,,,,,,\n" + large + ",,,,,,\n":                   unclear,
		rowsAs("%[2]s,,", small) + strings.Repeat(",,,,,,\n", 3): unclear,
		"7" + small[1:] + ",,,,\n":                               `line 1: column 1 holds "7"`,
		"7" + small[1:] + ",,,,\n,,,,\n":                         `line 1: column 1 holds "7"`,
		"Dear Sir,\nthank you.\n":                                "all words",
	} {
		if p, err := dc3.ParsePosition(text, dc3.White); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, %v, want %q", text, p.Compact(), err, want)
		}
	}
}
