package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestStateIsWrittenInPlaceInAClosedFolder(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "state")
	if err := errors.Join(os.WriteFile(path, []byte("a longer state"), 0o644), os.Chmod(dir, 0o555)); err != nil {
		t.Fatal(err)
	}
	defer os.Chmod(dir, 0o755)
	if os.WriteFile(filepath.Join(dir, "other"), nil, 0o644) == nil {
		t.Skip("this user may write in any folder")
	}
	err := saveState(path, []byte("new"))
	if state, _ := loadState(path); err != nil || string(state) != "new" {
		t.Errorf("%q, %v", state, err)
	}
}

func TestStateIsSavedOnlyToRegularFiles(t *testing.T) {
	dir := t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	// A folder has taken the temporary file's usual name.
	if err := errors.Join(os.MkdirAll(path("blocked.bitply-part/full"), 0o755), os.WriteFile(path("old"), []byte("a longer state"), 0o644)); err != nil {
		t.Fatal(err)
	}
	names := []string{"new", "old", "blocked"}
	if os.Symlink(path("old"), path("link")) == nil {
		names = append(names, "link")
	}
	for _, name := range names {
		err := saveState(path(name), []byte(name))
		if state, loadErr := loadState(path(name)); err != nil || loadErr != nil || string(state) != name {
			t.Errorf("%s: %q, %v, %v", name, state, err, loadErr)
		}
	}
	if info, err := os.Lstat(path("link")); err == nil && info.Mode().IsRegular() {
		t.Error("the link was replaced")
	}
	if _, err := loadState(dir); !errors.Is(err, errNotRegular) || !errors.Is(saveState(dir, nil), errNotRegular) {
		t.Errorf("a folder gave %v", err)
	}
}
