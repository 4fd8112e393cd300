package overlay

import (
	"fmt"
	"image/color"
	"math"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// arrowSpacing is the least distance between arrows, in points.
const arrowSpacing = 16

// flow shows a field as arrows, coloured by the walk that is left.
type flow struct {
	field    sim.FlowField
	found    bool
	farthest float64
}

func captureFlow(v sim.View, focus []sim.ID) Layer {
	for _, id := range focus {
		if field, ok := v.FlowField(id); ok {
			return flow{field, true, farthest(field, v, id)}
		}
	}
	return flow{}
}

// farthest returns a round figure for the longest walk in a field. It samples the whole map, so that colours hold still
// as the camera moves, and the place of one of the field's units, for a small field may slip between the samples.
func farthest(field sim.FlowField, v sim.View, id sim.ID) float64 {
	const samples, round = 32, 20
	unit, _ := v.Unit(id)
	own, _ := field.At(unit.Position)
	size, longest := v.Bounds().Size(), max(own.Distance, 1)
	for i := range samples * samples {
		x, y := (float64(i%samples)+0.5)/samples, (float64(i/samples)+0.5)/samples
		if s, ok := field.At(sim.Vec{X: x * float64(size.X), Y: y * float64(size.Y)}); ok {
			longest = max(longest, s.Distance)
		}
	}
	return math.Ceil(longest/round) * round
}

func (f flow) Legend() Legend {
	if !f.found {
		return Legend{Title: "Flow field", Notes: []string{"None to show. Order units to a place", "that they cannot walk straight to."}}
	}
	return Legend{
		Title: "Flow field", Notes: []string{"Arrows: the way to the goal", "Colour: the walk that is left"},
		Low: "0", High: fmt.Sprintf("%.0f cells", f.farthest),
	}
}

func (f flow) Draw(c canvas.Canvas, cam *camera.Camera, scale float64) {
	if !f.found {
		return
	}
	// Arrows stand on cells, every stride of them, so that they move with the map.
	stride := int(math.Ceil(arrowSpacing * scale / cam.Zoom()))
	length := min(0.62*float64(stride)*cam.Zoom(), 28*scale)
	cells := cam.VisibleCells()
	for y := cells.Min.Y/stride*stride + stride/2; y < cells.Max.Y; y += stride {
		for x := cells.Min.X/stride*stride + stride/2; x < cells.Max.X; x += stride {
			place := sim.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}
			if s, ok := f.field.At(place); ok {
				drawArrow(c, cam.ToScreen(place), s.Direction, length, 1.1*scale, assets.Ramp(1-s.Distance/f.farthest))
			}
		}
	}
	goal := cam.ToScreen(f.field.Goal())
	canvas.Circle(c, goal, 7*scale, 1.5*scale, assets.Marker)
	canvas.Circle(c, goal, 2.5*scale, 0, assets.Marker)
}

func drawArrow(c canvas.Canvas, centre canvas.Point, direction sim.Vec, length, width float64, shade color.NRGBA) {
	dx, dy := direction.X*length/2, direction.Y*length/2
	tip := canvas.Point{X: centre.X + dx, Y: centre.Y + dy}
	c.Line(canvas.Point{X: centre.X - dx, Y: centre.Y - dy}, tip, width, shade)
	for _, side := range [...]float64{-0.42, 0.42} {
		c.Line(tip, canvas.Point{X: tip.X - 0.62*dx - side*dy, Y: tip.Y - 0.62*dy + side*dx}, width, shade)
	}
}
