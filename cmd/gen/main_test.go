package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gen": main}) }

func TestScripts(t *testing.T) {
	releases, err := filepath.Abs("../testdata/releases")
	if _, missing := os.Stat(releases); err != nil || missing != nil {
		t.Skip("the releases' files are not beside the test")
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("RELEASES", releases)
		return nil
	}})
}
