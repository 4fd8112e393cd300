// Package sceneedit writes tuned settings and unit types back into scene files.
package sceneedit

import (
	"errors"

	"github.com/throng-sim/throng/sim"
)

// SaveSettings writes settings and types into the scene at a path, and returns the path of the file that
// it wrote. For a built-in scene or a bare map that is a new file.
func SaveSettings(nameOrPath string, settings sim.Settings, types []sim.UnitType) (written string, err error) {
	return "", errors.ErrUnsupported
}
