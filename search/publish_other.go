//go:build !(amd64 || arm64) || race

package search

import "sync/atomic"

func publish(word *atomic.Uint64, value uint64) { word.Store(value) }
