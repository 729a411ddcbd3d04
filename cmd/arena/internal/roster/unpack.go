package roster

import (
	"archive/zip"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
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
	// Build, if set, is called for each folder that has only source.
	Build func(folder string) error
}

// Unpack extracts a folder's submissions. It returns the roster's text with a row for each, and
// sentences on what it did. A new zip changes only its row's dir, and a cmd that was guessed.
func (u Unpacker) Unpack(submissions, text string) (updated string, report []string, err error) {
	t, err := readTable(cmp.Or(strings.TrimLeft(text, "\r\n"), "name,cmd,dir"))
	if err != nil {
		return "", nil, err
	}
	all, report, err := findSubmissions(submissions)
	if err != nil {
		return "", nil, err
	}
	added, replaced, before := 0, 0, t.String()
	var contents, names []string
	for _, s := range all {
		dir, content, problem, err := s.unpack(u.Folder)
		if err != nil {
			return "", nil, err
		}
		row := t.rowFor(s)
		if was := t.cell(row, "dir"); was == "" {
			added++
		} else if was != dir {
			replaced++
		}
		if problem = u.fill(t, row, dir, problem); problem != nil {
			report = append(report, fmt.Sprintf("%s: %v. It is in the roster with the cmd %s.", s.shown, problem, t.cell(row, "cmd")))
		}
		contents, names = append(contents, content), append(names, t.cell(row, "name"))
	}
	if t.String() != before {
		text = t.String()
	}
	return text, append(append(report, identical(names, contents)...),
		fmt.Sprintf("Submissions: %d, of which %d are new and %d replace an earlier one.", len(all), added, replaced)), nil
}

// fill builds a submission if need be, and gives it its row's cmd and dir. It returns the submission's first problem.
func (u Unpacker) fill(t *table, row int, dir string, problem error) error {
	folder, own, was := filepath.Join(u.Folder, dir), t.cell(row, "cmd"), t.cell(row, "dir")
	guessed := own == "" && was != dir || own == noProgram || was != "" && own != "" && own == guessCommand(filepath.Join(u.Folder, was))
	if problem == nil && u.Build != nil && needsBuilding(folder) {
		if err := u.Build(folder); err != nil {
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

// identical names each group that handed in the same content.
func identical(names, contents []string) (report []string) {
	for i, content := range contents {
		var group []string
		for j, other := range contents {
			if other == content {
				group = append(group, names[j])
			}
		}
		if content != "" && len(group) > 1 && slices.Index(contents, content) == i {
			report = append(report, "These submissions are identical, apart from file names and documents: "+strings.Join(group, "; ")+".")
		}
	}
	return report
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

// unpack returns the submission's folder, which is empty if the zip has a problem. It never changes one that has files.
func (s submission) unpack(folder string) (dir, content string, problem, err error) {
	packed, done, err := s.open()
	if err != nil {
		return "", "", nil, err
	}
	defer done()
	sum := sha256.New()
	if _, err := io.Copy(sum, packed); err != nil {
		return "", "", nil, err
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
	if errors.As(err, new(badZip)) {
		return dir, "", fmt.Errorf("it is not unpacked, because %w", err), os.MkdirAll(target, 0o755)
	}
	return dir, contentOf(files), nil, err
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
