// Package cmd holds the programs, and tests that run them as their users do.
package cmd
