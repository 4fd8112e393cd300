// Package camera maps between the cells of a world and the pixels of a viewport.
package camera

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

const (
	closest   = 160 // pixels to a cell: a small unit fills a good part of the screen
	fitMargin = 0.97
)

// Camera looks straight down on a map. It never loses the map: its centre stays on it, and its zoom within limits.
// It is a value, and two that are equal show the same.
type Camera struct {
	cells    image.Rectangle
	viewport canvas.Rect
	centre   sim.Vec
	zoom     float64
	toScreen mgl64.Mat3
	toWorld  mgl64.Mat3
}

// Fit returns a camera that shows all of a map in a viewport.
func Fit(cells image.Rectangle, viewport canvas.Rect) Camera {
	c := Camera{cells: cells, viewport: viewport}
	return c.Look(sim.Vec{X: float64(cells.Dx()) / 2, Y: float64(cells.Dy()) / 2}, c.fitZoom()*fitMargin)
}

func (c Camera) fitZoom() float64 {
	return min(max(c.viewport.W, 1)/float64(c.cells.Dx()), max(c.viewport.H, 1)/float64(c.cells.Dy()))
}

// Look returns the camera centred on a place, with a zoom in pixels to a cell.
func (c Camera) Look(at sim.Vec, zoom float64) Camera {
	c.zoom = mgl64.Clamp(zoom, c.fitZoom()/2, max(closest, c.fitZoom()))
	c.centre = sim.Vec{X: mgl64.Clamp(at.X, 0, float64(c.cells.Dx())), Y: mgl64.Clamp(at.Y, 0, float64(c.cells.Dy()))}
	middle := c.viewport.Centre()
	c.toScreen = mgl64.Translate2D(middle.X, middle.Y).
		Mul3(mgl64.Scale2D(c.zoom, c.zoom)).
		Mul3(mgl64.Translate2D(-c.centre.X, -c.centre.Y))
	c.toWorld = c.toScreen.Inv()
	return c
}

// Resize returns the camera in another viewport, with the same centre and about as much of the map in view.
func (c Camera) Resize(viewport canvas.Rect) Camera {
	if viewport == c.viewport {
		return c
	}
	before := c.fitZoom()
	c.viewport = viewport
	return c.Look(c.centre, c.zoom*c.fitZoom()/before)
}

// Pan returns the camera with the map dragged by some pixels.
func (c Camera) Pan(dx, dy float64) Camera {
	return c.Look(sim.Vec{X: c.centre.X - dx/c.zoom, Y: c.centre.Y - dy/c.zoom}, c.zoom)
}

// ZoomAt returns the camera nearer by a factor, with the place under a pixel still under it.
func (c Camera) ZoomAt(pixel canvas.Point, factor float64) Camera {
	anchor := c.ToWorld(pixel)
	c = c.Look(c.centre, c.zoom*factor)
	drifted := c.ToScreen(anchor)
	return c.Pan(pixel.X-drifted.X, pixel.Y-drifted.Y)
}

// Zoom returns the pixels to a cell.
func (c *Camera) Zoom() float64 { return c.zoom }

// Viewport returns the pixels that the camera fills.
func (c *Camera) Viewport() canvas.Rect { return c.viewport }

// ToScreen returns the pixel at which a place is drawn.
func (c *Camera) ToScreen(p sim.Vec) canvas.Point {
	// Spelled out for a matrix with no rotation, for it runs for every unit in every frame.
	m := &c.toScreen
	return canvas.Point{X: m[0]*p.X + m[6], Y: m[4]*p.Y + m[7]}
}

// ToWorld returns the place under a pixel.
func (c *Camera) ToWorld(p canvas.Point) sim.Vec {
	v := c.toWorld.Mul3x1(mgl64.Vec3{p.X, p.Y, 1})
	return sim.Vec{X: v.X(), Y: v.Y()}
}

// BoxToScreen returns the pixels that a box covers.
func (c *Camera) BoxToScreen(b sim.Box) canvas.Rect {
	return canvas.Between(c.ToScreen(b.Min), c.ToScreen(b.Max))
}

// CellsToScreen returns the whole pixels that some cells cover.
func (c *Camera) CellsToScreen(r image.Rectangle) canvas.Rect {
	corner := func(p image.Point) canvas.Point {
		s := c.ToScreen(sim.Vec{X: float64(p.X), Y: float64(p.Y)})
		return canvas.Point{X: math.Round(s.X), Y: math.Round(s.Y)}
	}
	return canvas.Between(corner(r.Min), corner(r.Max))
}

// Visible returns the part of the world that is in the viewport.
func (c *Camera) Visible() sim.Box {
	v := c.viewport
	return sim.Box{Min: c.ToWorld(canvas.Point{X: v.X, Y: v.Y}), Max: c.ToWorld(canvas.Point{X: v.X + v.W, Y: v.Y + v.H})}
}

// VisibleCells returns the cells of the map that are in the viewport, wholly or in part.
func (c *Camera) VisibleCells() image.Rectangle {
	b := c.Visible()
	return image.Rect(int(b.Min.X), int(b.Min.Y), int(b.Max.X)+1, int(b.Max.Y)+1).Intersect(c.cells)
}
