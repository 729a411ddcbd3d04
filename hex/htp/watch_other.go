//go:build !unix

package htp

import (
	"context"
	"io"
)

func watchReader(context.Context, io.Writer, func()) {}
