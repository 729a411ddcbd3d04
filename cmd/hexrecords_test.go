package cmd

import "testing"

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
	review("CA[runes]PB[\xe9]").ends(2, "^$", `"runes" is not one known encoding`)
	review("CA[GBK])(;GM[11]CA[Big5]PB[\xb3\x5c]").ends(2, "^$", `"GBK and Big5" is not one known encoding`)
	run(t, "", "hex review -json -playouts 1", casePath(t, 36)).ends(0, `"black":"Zoë","white":"Åke"`, "")
}
