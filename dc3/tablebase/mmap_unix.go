//go:build unix

package tablebase

import (
	"os"

	"golang.org/x/sys/unix"
)

func mapFile(path string) (image []byte, unmap func() error, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	image, err = unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	return image, func() error { return unix.Munmap(image) }, err
}
