package child

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// passedOn are the variables that find programs and their libraries, or set the language. Any other may hold a secret.
var passedOn = strings.Fields(`PATH LANG LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH DYLD_LIBRARY_PATH JAVA_HOME CLASSPATH NODE_PATH
	PYTHONHOME PYTHONPATH VIRTUAL_ENV CONDA_PREFIX PYENV_VERSION CUDA_VISIBLE_DEVICES BITPLY_KERNEL SYSTEMROOT COMSPEC PATHEXT`)

// inHome are the variables of tools that would otherwise look for themselves in the program's empty home.
var inHome = map[string]string{"PYTHONUSERBASE": ".local", "RUSTUP_HOME": ".rustup", "GOPATH": "go"}

func (f *Folder) environment() []string {
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(passedOn, strings.ToUpper(name))
	})
	if home, err := os.UserHomeDir(); err == nil {
		for name, place := range inHome {
			variables = append(variables, name+"="+cmp.Or(os.Getenv(name), filepath.Join(home, place)))
		}
	}
	return append(variables, "PWD="+f.work, "HOME="+f.home(), "USERPROFILE="+f.home(), "LOCALAPPDATA="+f.home(),
		"TMPDIR="+f.temporary(), "TEMP="+f.temporary(), "TMP="+f.temporary())
}
