// Package scenes holds the built-in scenes, which the window, the tests and the benchmarks share.
package scenes

import (
	"embed"
	"io/fs"
	"slices"
	"strings"

	_ "github.com/throng-sim/throng/sim/modules/all" // The scenes use the built-in modules.
)

// Default is the scene that opens when none is named.
const Default = "rivertown"

// FS holds each scene as NAME.toml, and the scripts that they name.
//
//go:embed *.toml *.star
var FS embed.FS

// Names lists the scenes: the default, then the others in alphabetical order.
func Names() []string {
	files, _ := fs.Glob(FS, "*.toml") // Only a malformed pattern fails.
	for i, file := range files {
		files[i] = strings.TrimSuffix(file, ".toml")
	}
	return append([]string{Default}, slices.DeleteFunc(files, func(name string) bool { return name == Default })...)
}
