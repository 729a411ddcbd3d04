package contest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// Program is the file that a player runs, as the arena's working folder names it.
type Program string

// ProgramIn returns the program that a name means in a player's folder.
func ProgramIn(dir, name string) Program {
	if dir != "." && !filepath.IsAbs(name) && filepath.Base(name) != name {
		name = dir + string(filepath.Separator) + name
	}
	return Program(name)
}

// CheckCommand returns why the player's program cannot be started, or nil.
func (p Player) CheckCommand() error {
	if len(p.Command) == 0 {
		return nil
	}
	if info, err := os.Stat(p.Folder()); err != nil || !info.IsDir() {
		return fmt.Errorf("dir=%s is not a folder", p.Dir)
	}
	found, err := exec.LookPath(string(ProgramIn(p.Folder(), p.Command[0])))
	if err != nil {
		return err
	}
	// After an option the CR may do no harm, as with perl -w. In a name it always does.
	words := strings.Fields(Program(found).interpreter())
	if Program(found).HasCRLF() && (len(words) == 1 || len(words) == 2 && path.Base(words[0]) == "env") {
		return fmt.Errorf("the first line of %s ends in CRLF, as on Windows, so its interpreter is not found; save it with LF line endings", found)
	}
	return nil
}

// firstLine returns as much of the first line as a kernel reads, with any CR.
func (p Program) firstLine() string {
	file, err := os.Open(string(p))
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1024))
	line, _, _ := bytes.Cut(start, []byte("\n"))
	return string(line)
}

// interpreter returns what follows a script's #!, which Windows does not obey.
func (p Program) interpreter() string {
	if line, ok := strings.CutPrefix(p.firstLine(), "#!"); ok && runtime.GOOS != "windows" {
		return line
	}
	return ""
}

// HasCRLF reports whether the program is a script whose #! line ends in CRLF.
func (p Program) HasCRLF() bool { return strings.HasSuffix(p.interpreter(), "\r") }

// Explain gives the cause of an error from starting the program, where the
// system's own words would mislead.
func (p Program) Explain(err error) error {
	var start *fs.PathError
	switch {
	case errors.As(err, new(*exec.Error)), errors.As(err, &start) && start.Op == "chdir":
		return unrunnable{err}
	case start == nil || start.Op != "fork/exec":
		return err
	}
	words := strings.Fields(p.interpreter())
	cause := start.Err
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(words) > 0 && !isFile(words[0]):
		cause = fmt.Errorf("its interpreter %q is not found", words[0])
	case errors.Is(err, syscall.ENOEXEC) && strings.HasPrefix(p.firstLine(), "\ufeff"):
		cause = errors.New("it starts with a byte-order mark; save it without one")
	case errors.Is(err, syscall.ENOEXEC):
		cause = errors.New("it is neither a program for this machine nor a script with a #! line")
	}
	if slices.Contains(ownFaults, start.Err) {
		return unrunnable{cause}
	}
	return cause
}

// ownFaults are the errors from starting a program that the machine's load does not explain.
var ownFaults = []error{syscall.ENOENT, syscall.ENOEXEC, syscall.EACCES, syscall.ENOTDIR, syscall.EISDIR, syscall.ELOOP, syscall.EINVAL, syscall.E2BIG, syscall.ENAMETOOLONG}

type unrunnable struct{ error }

// Unrunnable reports whether a Failure lies in the player's own program.
func Unrunnable(err error) bool { return errors.As(err, new(unrunnable)) }
