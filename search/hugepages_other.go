//go:build unix && !linux

package search

func adviseHugePages([]byte) {}
