package roster

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

var (
	// usualNames are in order of preference. A script named for the game is more often its rules than the agent.
	usualNames = []string{"run", "hex", "dc3", "main.", "agent.", "player.", "hex.", "dc3."}
	// helperNames are scripts that come with a program.
	helperNames   = []string{"build", "compile", "configure", "make", "setup", "install", "clean", "test", "tests"}
	interpreters  = map[string]string{".py": "python3 ", ".jar": "java -jar ", ".js": "node ", ".sh": "sh "}
	sourceEndings = []string{".c", ".cc", ".cpp", ".cxx", ".go", ".rs", ".java", ".kt", ".cs", ".hs", ".f90", ".ml", ".zig", ".swift"}
)

// program is a file that this machine can run.
type program struct {
	name, command string
	direct        bool // it needs no interpreter
}

// guessCommand returns the command for a folder's file with a usual name, or else for its only program, or nothing.
func guessCommand(folder string) string { return guessIn(os.DirFS(folder), ".") }

func guessIn(files fs.FS, folder string) string {
	entries, _ := fs.ReadDir(files, folder)
	var programs []program
	var below []string
	for _, entry := range entries {
		if name := path.Join(folder, entry.Name()); strings.HasPrefix(entry.Name(), ".") {
			continue
		} else if entry.IsDir() {
			below = append(below, name)
		} else if p := programAt(files, name); p.command != "" {
			programs = append(programs, p)
		}
	}
	for _, usual := range usualNames {
		for _, p := range programs {
			stem, ending, _ := strings.Cut(p.name, ".")
			if stem+"." == usual || stem == usual && (ending == "" || ending == "exe" || stem == "run") {
				return p.command
			}
		}
	}
	if slices.ContainsFunc(programs, func(p program) bool { return p.direct }) {
		programs = slices.DeleteFunc(programs, func(p program) bool { return !p.direct })
	}
	if len(programs) == 0 {
		for _, name := range below {
			if command := guessIn(files, name); command != "" {
				programs = append(programs, program{command: command})
			}
		}
	}
	if len(programs) != 1 {
		return ""
	}
	return programs[0].command
}

// programAt has no command if the file is not a program, or cannot be named in a roster.
func programAt(files fs.FS, name string) program {
	p := program{name: strings.ToLower(path.Base(name)), command: "./" + name}
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || r == '\'' }) {
		p.command = `"` + p.command + `"`
	}
	stem, _, _ := strings.Cut(p.name, ".")
	line, _, _ := strings.Cut(start(files, name), "\n")
	interpreter, known := interpreters[path.Ext(p.name)]
	switch {
	case strings.ContainsAny(name, "\"\n\r;") || slices.Contains(helperNames, stem):
		p.command = ""
	case isCompiled(files, name), strings.HasPrefix(line, "#!") && runtime.GOOS != "windows" && !(known && strings.HasSuffix(line, "\r")):
		p.direct = true
	case known:
		p.command = interpreter + p.command
	default:
		p.command = ""
	}
	return p
}

func start(files fs.FS, name string) string {
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := files.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, 256))
	return string(text)
}

// isCompiled reports whether a file is a program for this operating system.
func isCompiled(files fs.FS, name string) bool {
	marks := map[string]string{"windows": "MZ", "darwin": machO + " " + universal}
	return !slices.Contains([]string{".o", ".so", ".dll", ".dylib"}, path.Ext(name)) &&
		slices.ContainsFunc(strings.Fields(cmp.Or(marks[runtime.GOOS], elf)), func(mark string) bool { return strings.HasPrefix(start(files, name), mark) })
}

// needsBuilding reports whether a folder has nothing compiled, and has source or no program.
func needsBuilding(folder string) bool {
	files, source, compiled := os.DirFS(folder), false, false
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		ending := strings.ToLower(path.Ext(name))
		source = source || slices.Contains(sourceEndings, ending)
		compiled = compiled || ending == ".class" || ending == ".jar" || isCompiled(files, name)
		return nil
	})
	return !compiled && (source || guessCommand(folder) == "")
}
