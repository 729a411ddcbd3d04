package search

// prefetch starts loading the buckets of the salted keys, as table.bucket finds them.
//
//go:noescape
func prefetch(buckets []bucket, keys []uint64, salt uint64)
