package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestCopiesAreCurrent(t *testing.T) {
	if _, err := os.Stat("main.go"); err != nil {
		t.Skip("the source is not at hand")
	}
	files, err := generate("..")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is out of date or edited: run go generate ./hex/internal/core", path)
		}
	}
	found, _ := filepath.Glob("../side1[^1]/*")
	for _, path := range found {
		if files[path] == nil {
			t.Errorf("%s has no source", path)
		}
	}
}
