// Package overlay draws diagnostics over the map, each with a legend. An overlay only reads the world,
// and costs nothing while it is off. A new one is a file and a line in the table.
package overlay

import (
	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// Layer is an overlay at one tick. It never changes, so it is drawn while the world steps on.
type Layer interface {
	Draw(c canvas.Canvas, cam *camera.Camera, scale float64)
	Legend() Legend
}

// Capture copies what an overlay shows out of a world. Focus is the units of interest, the most interesting first.
type Capture func(v sim.View, focus []sim.ID) Layer

// ByName holds every overlay.
var ByName = map[string]Capture{
	Flow: captureFlow,
}
