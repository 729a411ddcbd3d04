package memory

import "golang.org/x/sys/windows"

func canMap(bytes int64) bool {
	pages, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err == nil && windows.VirtualFree(pages, 0, windows.MEM_RELEASE) == nil
}
