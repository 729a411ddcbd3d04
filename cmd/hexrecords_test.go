package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHexDecodesRecords(t *testing.T) {
	review := func(header string) *process {
		return run(t, "(;GM[11]SZ[2]"+header+";B[a1])", "hex review -json -playouts 1 -")
	}
	for header, want := range map[string]string{
		"CA[Shift_JIS]PB[\x95\x5c\x83\x5d]": "表ゾ",
		"PB[\xb3\x5c]CA[Big5]":              "許",
		"CA[gb2312]PB[\xc6\xe5]":            "棋",
		"CA[ISO-2022-JP]PB[\x1b$B%]\x1b(B]": "ポ",
		"CA[EUC-KR]PB[\xb1\xe8]":            "김",
		"CA[windows-1251]PB[\xdf]":          "Я",
		"PB[\xe9]":                          "é",
		"PB[é]":                             "é",
		"CA[UTF-8]PB[é\xe9]":                "é\ufffd",
		"CA[ISO-8859-1]PB[é]":               "é",
		"CA[runes]PB[e]":                    "e",
	} {
		review(header).ends(0, `"black":"`+want+`"`, "")
	}
	run(t, "(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[2]PB[Zo\xeb];B[a1])", "hex review -json -playouts 1 -").ends(0, `"black":"Zoë"`, "")
	review("CA[runes]PB[\xe9]").ends(2, "^$", `"runes" is not one known encoding`)
	review("CA[GBK])(;GM[11]CA[Big5]PB[\xb3\x5c]").ends(2, "^$", `"GBK and Big5" is not one known encoding`)
}

func TestHexReadsTheLargeFilesThatBitplyWrites(t *testing.T) {
	d := newDesk(t, "long.sgf", "(;GM[11]SZ[3]C["+strings.Repeat("a", 4<<20-30)+"];B[a1])")
	d.run("", "hex review -playouts 1 -o reviewed.sgf long.sgf").ends(0, "", "")
	d.run("", "hex analyze -playouts 1 reviewed.sgf").ends(0, "", "^$").draws("3x3 X a1 O")

	d.run("", "arena -board 3 -rounds 1 -out m.jsonl -engine proto=random -engine proto=random").ends(0, "", "")
	d.run("", "arena report -o m.sgf m.jsonl").ends(0, "", "")
	pair, err := os.ReadFile(filepath.Join(d.dir, "m.sgf"))
	if err != nil {
		t.Fatal(err)
	}
	const pairs = 20_000
	all := strings.Repeat(string(pair), pairs)
	if len(all) <= 4<<20 {
		t.Fatalf("the collection has only %d bytes", len(all))
	}
	last := fmt.Sprint("hex analyze -game ", 2*pairs)
	run(t, all, last+" -").ends(0, "Game over", "^$")
	newDesk(t, "all.sgf", all).run("", last+" all.sgf").ends(0, "Game over", "^$")
}

func TestHexRefusesRecordsPastItsLimits(t *testing.T) {
	d := newDesk(t, "list", strings.Repeat("a1 ", 2<<20), "huge", "(;")
	d.run("", "hex analyze list").ends(2, "^$", "larger than 4 MB, and is not SGF")
	d.run(strings.Repeat("(;GM[11];B[a1])", 10_001), "hex review -").ends(2, "^$", "more than 10000 games")
	d.run(strings.Repeat("(;", 9<<20), "hex analyze -").ends(2, "^$", "larger than 16 MB")
	if err := os.Truncate(filepath.Join(d.dir, "huge"), 1<<30+1); err != nil {
		t.Fatal(err)
	}
	d.run("", "hex analyze huge").ends(2, "^$", "larger than 1024 MB")
}
