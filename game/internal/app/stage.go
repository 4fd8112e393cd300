package app

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/game/internal/input"
	"github.com/throng-sim/throng/game/internal/runner"
	"github.com/throng-sim/throng/render"
	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

const (
	panSpeed  = 800  // points a second
	zoomSpeed = 5    // times nearer each second
	zoomNotch = 1.25 // times nearer for each notch of the wheel
	// mostNotches in one frame tames browsers and touchpads that report pixels for notches.
	mostNotches = 5
)

// stage is one world in one viewport, with all that refers to it. Another scene is another stage.
type stage struct {
	name, title string
	description string
	runner      *runner.Runner
	report      *runner.Report
	renderer    render.Renderer
	shot        render.Shot
	minimap     minimap

	box, line   drag // of the left button and of the right
	aim         aim
	grabbed     bool // the middle button is dragging the map
	lastCursor  canvas.Point
	marker      marker
	lastOrdered []sim.ID

	watched struct { // what the runner was last told
		overlays []string
		focus    []sim.ID
	}
}

// begin takes the latest frame, which then serves both the input and the drawing.
func (s *stage) begin(viewport canvas.Rect, f *Frame) {
	first := s.report == nil
	s.report = s.runner.Report()
	s.shot.Frame, s.shot.Blend, s.shot.Scale = s.report.Frame, s.report.Blend(f.Now), f.Scale
	if first {
		s.shot.Camera = camera.Fit(s.shot.Frame.Terrain.Bounds(), viewport)
	}
	s.shot.Camera = s.shot.Camera.Resize(viewport)
}

func (s *stage) fit() {
	s.shot.Camera = camera.Fit(s.shot.Frame.Terrain.Bounds(), s.shot.Camera.Viewport())
}

// steerCamera moves the camera. The mouse counts only if it is free, that is, not on a panel.
func (s *stage) steerCamera(f *Frame, elapsed float64, mouseFree bool) {
	in, cam := &f.Input, s.shot.Camera
	axis := func(plus, minus input.Action) (sum float64) {
		if in.Holds(plus) {
			sum += elapsed
		}
		if in.Holds(minus) {
			sum -= elapsed
		}
		return sum
	}
	cam = cam.Pan(axis(input.PanLeft, input.PanRight)*panSpeed*f.Scale, axis(input.PanUp, input.PanDown)*panSpeed*f.Scale)
	if zoom := axis(input.ZoomIn, input.ZoomOut); zoom != 0 {
		cam = cam.ZoomAt(cam.Viewport().Centre(), math.Pow(zoomSpeed, zoom))
	}
	if mouseFree && in.Wheel != 0 {
		cam = cam.ZoomAt(in.Cursor, math.Pow(zoomNotch, min(max(in.Wheel, -mostNotches), mostNotches)))
	}
	if s.grabbed {
		cam = cam.Pan(in.Cursor.X-s.lastCursor.X, in.Cursor.Y-s.lastCursor.Y)
	}
	s.grabbed = in.Middle.Down && (s.grabbed || mouseFree && in.Middle.Pressed)
	s.shot.Camera, s.lastCursor = cam, in.Cursor
}

// watch points the overlays at the selection, or else at the units of the latest order.
func (s *stage) watch(overlays []string) {
	var focus []sim.ID
	if len(overlays) > 0 {
		if focus = s.shot.Selected; len(focus) == 0 {
			focus = s.lastOrdered
		}
	}
	if !slices.Equal(overlays, s.watched.overlays) || !slices.Equal(focus, s.watched.focus) {
		s.watched.overlays, s.watched.focus = overlays, focus
		s.runner.Watch(overlays, focus)
	}
}

func (s *stage) draw(f *Frame) {
	s.renderer.Draw(f.Canvas, s.shot)
	s.marker.draw(f, &s.shot.Camera)
	s.drawRoutes(f)
	s.drawLine(f)
	s.drawBox(f)
}
