package arena

import (
	"bufio"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"slices"

	"bitply/dc3"
)

//go:embed page
var pageFiles embed.FS

// WritePage writes the match as one self-contained HTML page.
func (m *Match) WritePage(w io.Writer) error {
	page, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return fmt.Errorf("the page's template is broken: %w", err)
	}
	style, _ := pageFiles.ReadFile("page/page.css")
	script, _ := pageFiles.ReadFile("page/page.js")
	standings, out := m.Standings(), &jsonStream{Writer: bufio.NewWriter(w)}
	if err := page.Execute(out, map[string]any{
		"Title": m.title(), "Sheets": m.sheets(standings), "Notes": m.notes(), "Standings": standings, "Style": template.CSS(style),
	}); err != nil {
		return err
	}
	out.WriteString("<script>\nconst match = ")
	m.writePageData(out, standings)
	fmt.Fprintf(out, ";\n%s\n</script>\n</body>\n</html>\n", script)
	if out.err != nil {
		return out.err
	}
	return out.Flush()
}

// writePageData writes what the page's script draws from.
func (m *Match) writePageData(out *jsonStream, standings []Standing) {
	out.put(`{"game":`, m.Settings.Game)
	out.put(`,"board":`, m.Settings.Board)
	if board, err := dc3.ParseBoard(m.Settings.Board); m.Settings.Game == "dc3" && err == nil {
		out.put(`,"start":`, board.Start().Compact())
	}
	out.WriteString(`,"players":[`)
	for i, s := range standings {
		if i > 0 {
			out.WriteString(",")
		}
		out.put(`{"name":`, s.Player.Name)
		out.put(`,"tagline":`, s.Tagline)
		out.put(`,"estimate":`, s.Results.Estimate())
		out.put(`,"limit":`, s.Player.Time.Seconds())
		putList(out, `,"seconds":`, s.Seconds)
		out.WriteString("}")
	}
	putList(out, `],"games":`, m.Games)
	out.put(`,"duplicates":`, m.Duplicates())
	out.WriteString("}")
}

// jsonStream writes a large value in pieces, since encoding/json and html/template
// would each hold copies of the whole. Marshal escapes what could end a script.
type jsonStream struct {
	*bufio.Writer
	err error // the first from encoding; Flush has those from writing
}

func (s *jsonStream) marshal(value any) []byte {
	text, err := json.Marshal(value)
	if s.err == nil {
		s.err = err
	}
	return text
}

func (s *jsonStream) put(before string, value any) {
	s.WriteString(before)
	s.Write(s.marshal(value))
}

func putList[T any](s *jsonStream, before string, list []T) {
	s.WriteString(before + "[")
	comma := ""
	for chunk := range slices.Chunk(list, 64) {
		if text := s.marshal(chunk); text != nil {
			s.WriteString(comma)
			s.Write(text[1 : len(text)-1])
		}
		comma = ","
	}
	s.WriteString("]")
}
