package cli

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	ascii := strings.Repeat("plain,", 1000)
	for raw, want := range map[string]string{
		"":                           "",
		"Zoë":                        "Zoë",
		"\ufeffZoë":                  "Zoë",
		"\ufeffZoë\xc3":              "Zoë\ufffd",
		"Zo\xeb \x80\x92":            "Zoë €’",
		"\xff\xfeZ\x00o\x00\xeb\x00": "Zoë",
		"\xfe\xff\x00Z\x00o\x00\xeb": "Zoë",
		ascii + "Zoë":                ascii + "Zoë",
		ascii + "Zo\xeb":             ascii + "Zoë",
		strings.Repeat("名", 1000):    strings.Repeat("名", 1000),
	} {
		if got := Decode([]byte(raw)); got != want {
			t.Errorf("%q gave %q, want %q", strings.TrimPrefix(raw, ascii), strings.TrimPrefix(got, ascii), strings.TrimPrefix(want, ascii))
		}
	}
}
