package child

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"bitply/bench/arena/internal/contest"
)

// fill gives the working folder the player's files.
func (f *Folder) fill(p contest.Player) error {
	source, err := filepath.Abs(p.Folder())
	if err != nil {
		return err
	}
	owns := p.OwnsFolder()
	for _, file := range p.Files() {
		from, to := filepath.Join(source, file.Path), filepath.Join(f.work, file.Path)
		switch {
		case file.Copied && file.IsDir():
			err = os.Mkdir(to, 0o755)
		case file.Copied:
			err = copyFile(from, to, file)
		default:
			// A link within the player's own folder must lead to the copy.
			if target, err := os.Readlink(from); err == nil && owns && !filepath.IsAbs(target) && filepath.IsLocal(filepath.Join(file.Path, "..", target)) {
				from = target
			}
			if err = os.Symlink(from, to); err != nil && runtime.GOOS == "windows" && !owns {
				_, err = os.Link(from, to), nil // there, symbolic links are a privilege
			}
		}
		if err != nil {
			return err
		}
	}
	// The player must not be blamed for a file system that runs no programs.
	copied := p
	if copied.Dir = f.work; filepath.IsLocal(p.Command[0]) && p.CheckCommand() == nil {
		return copied.CheckCommand()
	}
	return nil
}

// copyFile keeps the time, by which Python and make tell what is up to date.
func copyFile(from, to string, info fs.FileInfo) error {
	in, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil // the program could not read it either
	} else if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
