// Package bench holds the benchmarks that span packages. The arena and the
// assignment's report are below it.
package bench
