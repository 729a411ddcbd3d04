package play

import (
	"errors"
	"fmt"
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

// program is the file that a player runs, as the arena's working folder names it.
type program string

// programIn returns the program that a name means in a folder.
func programIn(folder, name string) program {
	if folder != "." && !filepath.IsAbs(name) && filepath.Base(name) != name {
		name = folder + string(filepath.Separator) + name
	}
	return program(name)
}

// CheckCommand returns why the player's program cannot be started, or nil.
func (p Player) CheckCommand() error {
	if len(p.Command) == 0 {
		return nil
	}
	if info, err := os.Stat(p.folder()); err != nil || !info.IsDir() {
		return fmt.Errorf("dir=%s is not a folder", p.Dir)
	}
	name := p.Command[0]
	found, err := exec.LookPath(string(programIn(p.folder(), name)))
	// After an option a CR may do no harm, as with perl -w. In a name it always does.
	switch words := strings.Fields(program(found).interpreter()); {
	case errors.Is(err, exec.ErrNotFound) && isFile(p.locate(name)):
		return fmt.Errorf("%s is not found in PATH; for the file in its folder, write ./%[1]s", name)
	case errors.Is(err, exec.ErrNotFound):
		return errors.New(name + " is not found: it is not installed here, or is not in PATH")
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no %s in %s", name, p.folder())
	case errors.Is(err, fs.ErrPermission):
		return errors.New(name + " is not executable; chmod +x makes it so")
	case program(found).hasCRLF() && (len(words) == 1 || len(words) == 2 && path.Base(words[0]) == "env"):
		return fmt.Errorf("the first line of %s ends in CRLF, as on Windows, so its interpreter is not found; save it with LF line endings", found)
	}
	return err
}

// firstLine returns as much of the first line as a kernel reads, with any CR.
func (p program) firstLine() string {
	file, err := os.Open(string(p))
	if err != nil {
		return ""
	}
	defer file.Close()
	start := make([]byte, 1024)
	n, _ := file.Read(start)
	line, _, _ := strings.Cut(string(start[:n]), "\n")
	return line
}

// interpreter returns what follows a script's #!, which Windows does not obey.
func (p program) interpreter() string {
	if line, ok := strings.CutPrefix(p.firstLine(), "#!"); ok && runtime.GOOS != "windows" {
		return line
	}
	return ""
}

func (p program) hasCRLF() bool { return strings.HasSuffix(p.interpreter(), "\r") }

// unrunnable is a failure to start that lies in the player's own program.
type unrunnable struct{ error }

// ownFaults are the errors from starting a program that the machine's load does not explain.
var ownFaults = []error{syscall.ENOENT, syscall.ENOEXEC, syscall.EACCES, syscall.ENOTDIR, syscall.EISDIR, syscall.ELOOP, syscall.EINVAL, syscall.E2BIG, syscall.ENAMETOOLONG}

// explain gives the cause of an error from starting the program, where the system's own words would mislead.
func (p program) explain(err error) error {
	start, _ := errors.AsType[*fs.PathError](err)
	switch words := strings.Fields(p.interpreter()); {
	case errors.As(err, new(*exec.Error)), start != nil && start.Op == "chdir":
		return unrunnable{err}
	case start == nil || start.Op != "fork/exec":
		return err
	case !slices.Contains(ownFaults, start.Err):
		return start.Err
	case errors.Is(err, fs.ErrNotExist) && len(words) > 0 && !isFile(words[0]):
		return unrunnable{fmt.Errorf("its interpreter %q is not found", words[0])}
	case errors.Is(err, syscall.ENOEXEC) && strings.HasPrefix(p.firstLine(), "\ufeff"):
		return unrunnable{errors.New("it starts with a byte-order mark; save it without one")}
	case errors.Is(err, syscall.ENOEXEC):
		return unrunnable{errors.New("it is neither a program for this machine nor a script with a #! line")}
	}
	return unrunnable{start.Err}
}
