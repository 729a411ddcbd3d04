//go:build !unix || aix || (solaris && !illumos)

package atomicfile

import "errors"

func hold(string) (release func(), err error) { return func() {}, errors.ErrUnsupported }
