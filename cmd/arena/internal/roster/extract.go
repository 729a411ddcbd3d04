package roster

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// The most that one submission may unpack to.
const (
	maxFiles = 10_000
	maxBytes = 1 << 30
)

// badZip is a submission's own fault, unlike a full disk.
type badZip struct{ error }

// members returns a zip's files by their paths, without the folders that they may all lie in.
// It judges them before anything is written: archive/zip holds each file to its stated size.
func members(packed *io.SectionReader) (map[string]*zip.File, error) {
	archive, err := zip.NewReader(packed, packed.Size())
	if err != nil {
		return nil, err
	}
	files, left := map[string]*zip.File{}, uint64(maxBytes)
	if len(archive.File) > maxFiles {
		return nil, fmt.Errorf("it has more than %d files", maxFiles)
	}
	for _, file := range archive.File {
		name := file.Name
		if !utf8.ValidString(name) { // the format's own encoding; macOS writes UTF-8 without saying so
			name, _ = charmap.CodePage437.NewDecoder().String(name)
		}
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		switch {
		case file.Mode().IsDir(), strings.HasSuffix(file.Name, `\`), isJunk(name):
			continue
		case !filepath.IsLocal(name) || name == "." || strings.Contains(name, "\x00"):
			return nil, fmt.Errorf("its file %.100q would lie outside its folder", file.Name)
		case len(name) > 255:
			return nil, fmt.Errorf("its path %.100q is longer than 255 bytes", file.Name)
		case !file.Mode().IsRegular():
			return nil, fmt.Errorf("its %.100q is a link or a device", file.Name)
		case file.Flags&1 != 0:
			return nil, errors.New("it has a password")
		case files[name] != nil:
			return nil, fmt.Errorf("it has %.100q twice", file.Name)
		case file.UncompressedSize64 > left:
			return nil, fmt.Errorf("it unpacks to more than %d MB", maxBytes>>20)
		}
		files[name], left = file, left-file.UncompressedSize64
	}
	for name := range files {
		for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
			if files[parent] != nil {
				return nil, fmt.Errorf("its %.100q is both a file and a folder", parent)
			}
		}
	}
	return unwrapped(files), nil
}

func unwrapped(files map[string]*zip.File) map[string]*zip.File {
	inner, tops := map[string]*zip.File{}, map[string]bool{}
	for name, file := range files {
		top, rest, _ := strings.Cut(name, "/")
		inner[rest], tops[top] = file, true
	}
	if len(tops) == 1 && inner[""] == nil {
		return unwrapped(inner)
	}
	return files
}

// extract makes a folder whole or not at all.
func extract(files map[string]*zip.File, folder string) error {
	partial := folder + ".partial"
	defer os.RemoveAll(partial)
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(partial, 0o755)); err != nil {
		return err
	}
	for name, file := range files {
		if err := extractFile(file, filepath.Join(partial, name)); err != nil {
			return err
		}
	}
	return os.Rename(partial, folder)
}

// These begin the programs of Linux and Solaris, and the two kinds of macOS.
const elf, machO, universal = "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe\x00\x00\x00\x02"

var programStarts = []string{"#!", elf, machO, universal}

// extractFile makes a file executable by its content, since many zips have no modes, or the same for every file.
func extractFile(file *zip.File, target string) error {
	packed, err := file.Open()
	if err != nil {
		return badZip{err}
	}
	defer packed.Close()
	content, mode := bufio.NewReader(packed), fs.FileMode(0o644)
	start, err := content.Peek(8)
	if err != nil && err != io.EOF {
		return badZip{err}
	}
	if slices.ContainsFunc(programStarts, func(mark string) bool { return bytes.HasPrefix(start, []byte(mark)) }) {
		mode = 0o755
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrExist) { // where letter case does not count
		return badZip{fmt.Errorf("it has %.100q twice", file.Name)}
	} else if err != nil {
		return err
	}
	_, err = io.Copy(struct{ io.Writer }{out}, content) // without ReadFrom, only an error in writing is a PathError
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		err = badZip{err}
	}
	return errors.Join(err, out.Close())
}
