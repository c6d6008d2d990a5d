package main

import (
	"fmt"
	"runtime"
)

// version is set by the linker in `make dist` and `make install`.
var version = "dev"

type versionCommand struct{}

func (versionCommand) Run(to console) error {
	_, err := fmt.Fprintf(to.out, "interlock %s (%s, %s/%s)\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
