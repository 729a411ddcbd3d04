package roster

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// submissionName also takes a copy as browsers name it, so that it is not taken for another student.
	submissionName = regexp.MustCompile(`(?i)^submission-(.+?)( ?\(\d+\))?\.zip$`)
	notInNames     = regexp.MustCompile(`^[^\pL\pN]|[^\pL\pN_-]`)
)

// noProgram is the command of an entrant whose program is not found. It fails the check, and loses.
const noProgram = "./run"

// Unpack extracts each submission-NAME.zip of a folder into entrants/NAME/CHECKSUM below the
// roster's folder, and runs nothing. It returns the roster's text with a row for each, and
// sentences on what it did. A new zip changes only its row's dir, and a cmd that was guessed.
func Unpack(submissions, folder, text, command string) (updated string, report []string, err error) {
	s, err := readSheet(cmp.Or(strings.TrimLeft(text, "\r\n"), "name,cmd,dir"))
	if err != nil {
		return "", nil, err
	}
	zips, report, err := findZips(submissions)
	if err != nil {
		return "", nil, err
	}
	added, replaced := 0, 0
	for _, z := range zips {
		dir, problem, err := z.unpack(folder)
		if err != nil {
			return "", nil, err
		}
		guess := func(dir string) string { return guessCommand(filepath.Join(folder, dir)) }
		if problem == nil && command == "" && guess(dir) == "" {
			problem = errors.New("it has no one file that looks like the program")
		}
		row := s.rowFor(z.name, path.Dir(dir))
		before, own := s.cell(row, "dir"), s.cell(row, "cmd")
		switch {
		case before == dir && command == "":
			continue
		case before == "":
			added++
		case before != dir:
			replaced++
		}
		if command != "" || own == "" || own == cmp.Or(guess(before), noProgram) {
			s.set(row, "cmd", cmp.Or(command, guess(dir), noProgram))
		}
		if s.set(row, "dir", dir); problem != nil {
			report = append(report, fmt.Sprintf("%s: %v. It is in the roster with the cmd %s.", filepath.Base(z.path), problem, s.cell(row, "cmd")))
		}
	}
	if added+replaced > 0 || command != "" {
		text = s.String()
	}
	return text, append(report, fmt.Sprintf("Submissions: %d, of which %d are new and %d replace an earlier one.", len(zips), added, replaced)), nil
}

// rowFor finds an entrant by its folder, since the teacher may have renamed it, or else by name. It adds one if need be.
func (s *sheet) rowFor(name, home string) int {
	for _, matches := range []func(int) bool{
		func(row int) bool { return path.Dir(s.cell(row, "dir")) == home },
		func(row int) bool { return strings.EqualFold(Name(s.cell(row, "name")), name) },
	} {
		for row := 1; row < len(s.rows); row++ {
			if matches(row) {
				return row
			}
		}
	}
	s.rows = append(s.rows, nil)
	s.set(len(s.rows)-1, "name", name)
	return len(s.rows) - 1
}

type submission struct{ name, path string }

func findZips(folder string) (zips []submission, report []string, err error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, err
	}
	for _, file := range files {
		found, at := submissionName.FindStringSubmatch(file.Name()), filepath.Join(folder, file.Name())
		if info, err := os.Stat(at); found == nil || err != nil || !info.Mode().IsRegular() {
			if strings.EqualFold(filepath.Ext(at), ".zip") || strings.HasPrefix(strings.ToLower(file.Name()), "submission") {
				report = append(report, file.Name()+" is not a file named submission-NAME.zip, and is left out.")
			}
			continue
		}
		name := notInNames.ReplaceAllString(Name(found[1]), "_")
		if i := slices.IndexFunc(zips, func(z submission) bool { return strings.EqualFold(z.name, name) }); i >= 0 {
			return nil, nil, fmt.Errorf("%s and %s are both from %s; keep one", zips[i].path, at, name)
		}
		zips = append(zips, submission{name, at})
	}
	if len(zips) == 0 {
		return nil, nil, fmt.Errorf("%s has no submission-*.zip", folder)
	}
	return zips, report, nil
}

// unpack returns the submission's folder, which is empty if the zip has a problem. It never changes one that has files.
func (z submission) unpack(folder string) (dir string, problem, err error) {
	file, err := os.Open(z.path)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", nil, err
	}
	dir = fmt.Sprintf("entrants/%s/%x", z.name, sum.Sum(nil)[:6])
	target := filepath.Join(folder, dir)
	if files, _ := os.ReadDir(target); len(files) > 0 {
		return dir, nil, nil
	}
	_ = os.Remove(target) // empty, if it is there
	if err = extract(z.path, target); errors.As(err, new(badZip)) {
		return dir, fmt.Errorf("it is not unpacked, because %w", err), os.MkdirAll(target, 0o755)
	}
	return dir, nil, err
}

var (
	usualNames   = []string{"hex", "run", "agent", "main", "player", "dc3"}
	interpreters = map[string]string{".py": "python3 ", ".jar": "java -jar ", ".js": "node ", ".sh": "sh "}
)

// guessCommand returns the command for a folder's file with a usual name, or else for its only program, or nothing.
func guessCommand(folder string) string {
	files, _ := os.ReadDir(folder)
	var executables, scripts []string
	byName := map[string]string{}
	for _, file := range files {
		info, err := file.Info()
		ending := filepath.Ext(file.Name())
		if err != nil || !info.Mode().IsRegular() || ending == ".so" || ending == ".o" || strings.ContainsAny(file.Name(), "\"\n\r;") {
			continue
		}
		command := "./" + file.Name()
		if strings.ContainsAny(command, " \t'") {
			command = `"` + command + `"`
		}
		stem := strings.ToLower(strings.TrimSuffix(file.Name(), ending))
		if info.Mode()&0o100 != 0 || ending == ".exe" {
			executables, byName[stem] = append(executables, command), cmp.Or(byName[stem], command)
		} else if interpreter, known := interpreters[ending]; known {
			scripts, byName[stem] = append(scripts, interpreter+command), cmp.Or(byName[stem], interpreter+command)
		}
	}
	for _, name := range usualNames {
		if byName[name] != "" {
			return byName[name]
		}
	}
	switch {
	case len(executables) == 1:
		return executables[0]
	case len(executables) == 0 && len(scripts) == 1:
		return scripts[0]
	}
	return ""
}
