// Package canvas is the surface on which everything is drawn. It knows no graphics library:
// the window and an exported picture differ only in the Canvas that they pass in.
package canvas

import (
	"image"
	"image/color"
)

// Canvas draws in pixels, later shapes over earlier ones, with smooth edges.
type Canvas interface {
	// Clip confines what is drawn from now on.
	Clip(to Rect)
	// Box draws a rectangle with rounded corners: filled if outline is 0, or else that many pixels of its rim.
	Box(r Rect, corner, outline float64, c color.NRGBA)
	// Line draws a segment with round ends.
	Line(from, to Point, width float64, c color.NRGBA)
	// Picture stretches a picture over a rectangle, without smoothing, multiplied by a tint.
	Picture(p *Picture, over Rect, tint color.NRGBA)
}

// Untinted is the tint that leaves a picture as it is.
var Untinted = color.NRGBA{255, 255, 255, 255}

// Circle draws a disc if outline is 0, or else a ring.
func Circle(c Canvas, centre Point, radius, outline float64, shade color.NRGBA) {
	c.Box(Rect{centre.X - radius, centre.Y - radius, 2 * radius, 2 * radius}, radius, outline, shade)
}

// Picture is an image of which a canvas may keep a copy. The zero value is empty.
type Picture struct {
	pixels  image.RGBA
	version int
}

// Repaint clears the picture to a size and returns its pixels, to be filled before it is next drawn.
func (p *Picture) Repaint(width, height int) *image.RGBA {
	pix := p.pixels.Pix
	if n := 4 * width * height; n > cap(pix) {
		pix = make([]byte, n, n+n/4) // with room, for a picture that grows a little every frame
	} else {
		pix = pix[:n]
		clear(pix)
	}
	p.pixels = image.RGBA{Pix: pix, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	p.version++
	return &p.pixels
}

// Pixels returns the image, and a number that changes whenever it is repainted.
func (p *Picture) Pixels() (pixels *image.RGBA, version int) { return &p.pixels, p.version }
