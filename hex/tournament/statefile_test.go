package tournament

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
