package roster

import (
	"archive/zip"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bitply/bench/arena"
)

const (
	// noProgram is the command of an entrant whose program is not found. It fails the check, and loses.
	noProgram = "./run"
	entrants  = "entrants/"
)

// Unpacker makes a roster's rows from submissions.
type Unpacker struct {
	// Folder is the roster's. A submission goes into entrants/NAME/CHECKSUM below it.
	Folder string
	// Command, if set, is every submission's.
	Command string
	// Build, if set, is a line of the shell to run in each folder that has only source.
	Build string
	// Say is told what is done, and what is wrong with a submission.
	Say func(string)
}

// Unpack extracts a folder's submissions, and returns the roster's text with a row for each.
// A new zip changes only its row's dir, and a cmd that was guessed.
func (u Unpacker) Unpack(submissions, text string) (string, error) {
	t, err := readTable(cmp.Or(strings.TrimLeft(text, "\r\n"), "name,cmd,dir"))
	if err != nil {
		return "", err
	}
	all, err := findSubmissions(submissions, u.Say)
	if err != nil {
		return "", err
	}
	added, replaced, before := 0, 0, t.String()
	byContent := map[string][]string{}
	for _, s := range all {
		dir, content, err := s.unpack(u.Folder)
		if errors.As(err, new(badZip)) {
			err = fmt.Errorf("it is not unpacked, because %w", err)
		} else if err != nil {
			return "", err
		}
		row := t.rowFor(s)
		if was := t.cell(row, "dir"); was == "" {
			added++
		} else if was != dir {
			replaced++
		}
		if problem := u.fill(t, row, dir, err); problem != nil {
			u.Say(fmt.Sprintf("%s: %v. It is in the roster with the cmd %s.", s.shown, problem, t.cell(row, "cmd")))
		}
		byContent[content] = append(byContent[content], t.cell(row, "name"))
	}
	delete(byContent, "")
	for _, names := range slices.SortedFunc(maps.Values(byContent), slices.Compare) {
		if len(names) > 1 {
			u.Say("These submissions are identical, apart from file names and documents: " + strings.Join(names, "; ") + ".")
		}
	}
	u.Say(fmt.Sprintf("Submissions: %d, of which %d are new and %d replace an earlier one.", len(all), added, replaced))
	if t.String() == before {
		return text, nil
	}
	return t.String(), nil
}

// fill builds a submission if need be, and gives it its row's cmd and dir. It returns the submission's first problem.
func (u Unpacker) fill(t *table, row int, dir string, problem error) error {
	folder, own, was := filepath.Join(u.Folder, dir), t.cell(row, "cmd"), t.cell(row, "dir")
	guessed := own == "" && was != dir || own == noProgram || was != "" && own != "" && own == guessCommand(filepath.Join(u.Folder, was))
	if problem == nil && u.Build != "" && needsBuilding(folder) {
		u.Say("Building " + folder + ".")
		if err := arena.Build(folder, u.Build); err != nil {
			problem = fmt.Errorf("it is not built, because %w", err)
		}
	}
	if u.Command != "" || guessed {
		command := cmp.Or(u.Command, guessCommand(folder))
		if t.set(row, "cmd", cmp.Or(command, noProgram)); command == "" && problem == nil {
			problem = errors.New("it has no one file that looks like a program for this machine; see -build and -cmd")
		}
	}
	t.set(row, "dir", dir)
	return problem
}

// rowFor finds an entrant by its folder, since the teacher may have renamed it, or else by name. It adds one if need be.
func (t *table) rowFor(s submission) int {
	name := s.name
	for row := 1; row < len(t.rows); row++ {
		if strings.EqualFold(path.Dir(t.cell(row, "dir")), entrants+s.key) {
			return row
		}
	}
	for row := 1; row < len(t.rows); row++ {
		if strings.EqualFold(Name(t.cell(row, "name")), s.name) {
			if name = s.key; s.key == s.name || !strings.HasPrefix(t.cell(row, "dir"), entrants) { // or else it is a namesake's
				return row
			}
		}
	}
	t.rows = append(t.rows, nil)
	t.set(len(t.rows)-1, "name", name)
	return len(t.rows) - 1
}

// unpack returns the submission's folder, which is empty after a badZip. It never changes one that has files.
func (s submission) unpack(folder string) (dir, content string, err error) {
	packed, done, err := s.open()
	if err != nil {
		return "", "", err
	}
	defer done()
	sum := sha256.New()
	if _, err := io.Copy(sum, packed); err != nil {
		return "", "", err
	}
	dir = fmt.Sprintf("%s%s/%x", entrants, s.key, sum.Sum(nil)[:6])
	target := filepath.Join(folder, dir)
	files, err := members(packed)
	if err != nil {
		err = badZip{err}
	} else if there, _ := os.ReadDir(target); len(there) == 0 {
		_ = os.Remove(target) // empty, if it is there
		err = extract(files, target)
	}
	if err != nil {
		return dir, "", cmp.Or(os.MkdirAll(target, 0o755), err)
	}
	return dir, contentOf(files), nil
}

// contentOf is equal for zips whose files, other than documents, have the same bytes.
func contentOf(files map[string]*zip.File) string {
	var sums []string
	for name, file := range files {
		if !isDocument(name) && file.UncompressedSize64 > 0 {
			sums = append(sums, fmt.Sprint(file.UncompressedSize64, ":", file.CRC32))
		}
	}
	slices.Sort(sums)
	return strings.Join(sums, " ")
}

// Continues reports whether a roster's new text has all that the teacher may have typed in the old.
func Continues(old, text string) bool {
	was, errOld := readTable(strings.TrimPrefix(old, byteOrderMark))
	now, errNew := readTable(strings.TrimPrefix(text, byteOrderMark))
	if errOld != nil || errNew != nil || len(now.rows) < len(was.rows) {
		return false
	}
	for row, cells := range was.rows {
		for column, cell := range cells {
			kept := column < len(now.rows[row]) && cell == now.rows[row][column]
			if !kept && cell != "" && cell != noProgram && !strings.HasPrefix(cell, entrants) {
				return false
			}
		}
	}
	return true
}
