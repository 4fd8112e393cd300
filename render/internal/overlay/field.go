package overlay

import (
	"fmt"
	"image/color"
	"math"

	"github.com/throng-sim/throng/internal/palette"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/render/internal/legend"
	"github.com/throng-sim/throng/sim"
)

// field is the flow field that the overlays of routes show.
type field struct {
	sim.FlowField
	found    bool
	farthest float64
}

var noField = legend.Legend{Hint: "None to show. Order some ground units to a place."}

// field returns that of the first unit in focus to have one. With no focus it asks the units on the move.
func (s *Source) field() field {
	for _, id := range s.Focus {
		if f := s.fieldOf(id); f.found {
			return f
		}
	}
	for i := 0; len(s.Focus) == 0 && i < len(s.Units); i++ {
		if s.Units[i].Order == sim.Moving {
			if f := s.fieldOf(s.Units[i].ID); f.found {
				return f
			}
		}
	}
	return field{}
}

// fieldOf also finds a round figure for the longest walk. It samples the whole map, so that colours hold still
// as the camera moves, and the unit's own place, for a small field may slip between the samples.
func (s *Source) fieldOf(id sim.ID) field {
	const samples, round = 32, 20
	f, ok := s.View.FlowField(id)
	if !ok {
		return field{}
	}
	own, _ := f.At(s.Units[s.indices[id]].Position)
	size, longest := s.View.Bounds().Size(), max(own.Distance, 1)
	for i := range samples * samples {
		x, y := (float64(i%samples)+0.5)/samples, (float64(i/samples)+0.5)/samples
		if sample, ok := f.At(sim.Vec{X: x * float64(size.X), Y: y * float64(size.Y)}); ok {
			longest = max(longest, sample.Distance)
		}
	}
	return field{f, true, math.Ceil(longest/round) * round}
}

// walkRamp explains colours that are bright at the goal and dark at the end of the longest walk.
func (f field) walkRamp(ramp *shades) legend.Ramp {
	labels := []string{fmt.Sprintf("%.0f cells", f.farthest), fmt.Sprintf("%.0f", f.farthest/2), "0"}
	return legend.Ramp{Shade: ramp.at, Labels: labels}
}

func (f field) drawGoal(p *pen) {
	at := p.Camera.ToScreen(f.Goal())
	canvas.Circle(p.Canvas, at, 9*p.Scale, 0, palette.Fade(palette.Void, 0.7))
	goalMark(p.Canvas, at, p.Scale, palette.Marker)
}

// sampled is a quantity that can be read at any place, and drawn as coloured squares. It must be comparable.
type sampled interface {
	sample(at sim.Vec) (value float64, ok bool)
	share(value float64) float64 // of the ramp
}

// drawSquares fills the pen's lattice with a quantity, and draws it.
func (p *pen) drawSquares(q sampled, finest float64, ramp *shades) {
	const least = 3 // points to a square
	l := &p.lattice
	if p.stale(q) {
		l.cover(p.Camera, finest, least*p.Scale, 0)
		pixels, size := p.picture.Repaint(l.width, l.height), p.Terrain.Bounds().Size()
		for y := range l.height {
			for x := range l.width {
				at := l.place(float64(x), float64(y))
				if at.X >= float64(size.X) || at.Y >= float64(size.Y) || p.Terrain.At(int(at.X), int(at.Y)) == sim.Wall {
					continue
				}
				if value, ok := q.sample(at); ok {
					*l.at(x, y) = node{float32(value), 1}
					setPixel(pixels, x, y, ramp.at(q.share(value)), 1)
				}
			}
		}
	}
	p.Canvas.Picture(&p.picture, l.onScreen(p.Camera), canvas.Untinted)
}

// drawFigures writes a quantity in each cell if there is room, and returns a hint if there is not.
func (p *pen) drawFigures(q sampled, ramp *shades) (hint string) {
	const room = 40 // points to a cell
	if p.points(1) < room {
		return "Zoom in for each cell's figure."
	}
	cells := p.Camera.VisibleCells()
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			at := sim.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}
			if value, ok := q.sample(at); ok {
				shade := palette.Text
				if under := color.GrayModel.Convert(ramp.at(q.share(value))).(color.Gray); under.Y > 140 {
					shade = palette.Void
				}
				p.label(fmt.Sprintf("%.1f", value), p.Camera.ToScreen(at), shade)
			}
		}
	}
	return ""
}
