package roster

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// submission is what one student handed in.
type submission struct {
	name  string
	key   string            // names its folder, and tells namesakes apart
	shown string            // the file or folder to name in messages
	files map[string]string // paths, by the names that the student gave
}

var (
	// zipName also takes a copy as browsers name it, so that it is not taken for another student.
	zipName    = regexp.MustCompile(`(?i)^(?:submission-)?(.+?)(?: ?\(\d+\))?\.zip$`)
	moodleName = regexp.MustCompile(`^(.+?)_(\d+)_assignsubmission_file(?:_(.*))?$`)
	notInKeys  = regexp.MustCompile(`^[^\pL\pN]|[^\pL\pM\pN_-]`)
	// notInNames keeps a name from being a formula in the roster.
	notInNames = regexp.MustCompile(`^[^\pL\pN]|[;"]`)
)

// findSubmissions takes each zip in a folder, and each student's files as Moodle names them.
func findSubmissions(folder string, say func(string)) (all []submission, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		s, at := submission{shown: entry.Name(), files: map[string]string{}}, filepath.Join(folder, entry.Name())
		moodle, plain := moodleName.FindStringSubmatch(entry.Name()), zipName.FindStringSubmatch(entry.Name())
		switch {
		case isJunk(entry.Name()):
			continue
		case moodle != nil:
			s.name, s.key = notInNames.ReplaceAllString(Name(moodle[1]), "_"), notInKeys.ReplaceAllString(Name(moodle[1])+"_"+moodle[2], "_")
			err = s.add(at, moodle[3])
		case plain != nil && isFile(at):
			s.key = notInKeys.ReplaceAllString(Name(plain[1]), "_")
			s.name, s.files[entry.Name()] = s.key, at
		default:
			say(entry.Name() + " is neither a zip nor a student's file from Moodle, and is left out.")
			continue
		}
		switch i := slices.IndexFunc(all, func(other submission) bool { return strings.EqualFold(other.key, s.key) }); {
		case err != nil:
			return nil, err
		case i < 0:
			all = append(all, s)
		case moodle != nil: // without folders, it names each of a student's files so
			maps.Copy(all[i].files, s.files)
		default:
			return nil, fmt.Errorf("%s and %s are both from %s; keep one", all[i].shown, s.shown, s.name)
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no zip, and no student's files from Moodle", folder)
	}
	return all, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// add takes a file under a name, or all that is in a folder.
func (s submission) add(at, name string) error {
	if isFile(at) {
		s.files[cmp.Or(name, "file")] = at
		return nil
	}
	return fs.WalkDir(os.DirFS(at), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !isJunk(name) {
			s.files[name] = filepath.Join(at, name)
		}
		return err
	})
}

// isJunk knows what macOS and Windows leave in folders.
func isJunk(name string) bool {
	base := strings.ToLower(path.Base(name))
	return slices.Contains(strings.Split(name, "/"), "__MACOSX") || strings.HasPrefix(base, "._") ||
		slices.Contains([]string{".ds_store", "desktop.ini", "thumbs.db"}, base)
}

// isDocument knows the files that are for the teacher to read.
func isDocument(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, "readme") || slices.Contains([]string{".md", ".pdf", ".doc", ".docx", ".odt"}, path.Ext(base))
}

// open returns the student's zip, or a zip of the files if they came loose.
func (s submission) open() (archive *io.SectionReader, done func() error, err error) {
	names := slices.Sorted(maps.Keys(s.files))
	code := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isDocument(name) && !zipName.MatchString(name) })
	if len(code) != 1 || !zipName.MatchString(code[0]) {
		packed, err := s.pack(names)
		return io.NewSectionReader(bytes.NewReader(packed), 0, int64(len(packed))), func() error { return nil }, err
	}
	info, err := os.Stat(s.files[code[0]])
	if err != nil {
		return nil, nil, err
	}
	file, err := os.Open(s.files[code[0]])
	return io.NewSectionReader(file, 0, info.Size()), file.Close, err
}

// pack leaves out the times, so that the same files always give the same bytes.
func (s submission) pack(names []string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range names {
		file, err := os.Open(s.files[name])
		if err != nil {
			return nil, err
		}
		w, err := archive.Create(name)
		if err == nil {
			_, err = io.Copy(w, io.LimitReader(file, maxBytes+1)) // enough to be refused
		}
		if file.Close(); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
