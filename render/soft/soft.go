// Package soft is the canvas that needs no window. It shades each pixel by the same distance function as
// the GPU's shader, so an exported picture is what the window would show.
package soft

import (
	"image"
	"image/color"
	"math"

	"github.com/throng-sim/throng/render/canvas"
)

// Canvas is a canvas.Canvas on an image in memory.
type Canvas struct {
	pixels *image.RGBA
	clip   image.Rectangle
}

// New returns a canvas that draws on an image.
func New(pixels *image.RGBA) *Canvas { return &Canvas{pixels, pixels.Rect} }

// Clip implements canvas.Canvas.
func (c *Canvas) Clip(to canvas.Rect) {
	to = to.Snap()
	c.clip = image.Rect(int(to.X), int(to.Y), int(to.X+to.W), int(to.Y+to.H)).Intersect(c.pixels.Rect)
}

// Box implements canvas.Canvas.
func (c *Canvas) Box(r canvas.Rect, corner, outline float64, shade color.NRGBA) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	if corner == 0 && outline == 0 && r == r.Snap() {
		c.flat(r, inkOf(shade))
		return
	}
	c.fill(shape{r.Centre(), canvas.Point{X: 1}, r.W / 2, r.H / 2, min(corner, r.W/2, r.H/2), outline}, inkOf(shade))
}

// Line implements canvas.Canvas.
func (c *Canvas) Line(from, to canvas.Point, width float64, shade color.NRGBA) {
	axis := canvas.Point{X: 1}
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if length > 0 {
		axis = canvas.Point{X: (to.X - from.X) / length, Y: (to.Y - from.Y) / length}
	}
	c.fill(shape{canvas.Between(from, to).Centre(), axis, (length + width) / 2, width / 2, width / 2, 0}, inkOf(shade))
}

// Picture implements canvas.Canvas.
func (c *Canvas) Picture(p *canvas.Picture, over canvas.Rect, tint color.NRGBA) {
	source, _ := p.Pixels()
	if source.Rect.Empty() {
		return
	}
	size, t := source.Rect.Size(), inkOf(tint)
	across, down := float64(size.X)/over.W, float64(size.Y)/over.H
	left, right := c.columns(over.X, over.X+over.W)
	top, bottom := c.rows(over.Y, over.Y+over.H)
	for y := top; y < bottom; y++ {
		row := source.Pix[min(int((float64(y)+0.5-over.Y)*down), size.Y-1)*source.Stride:]
		for x := left; x < right; x++ {
			if s := row[4*min(int((float64(x)+0.5-over.X)*across), size.X-1):]; s[3] != 0 {
				c.blend(x, y, ink{float32(s[0]) * t.r, float32(s[1]) * t.g, float32(s[2]) * t.b, float32(s[3]) * t.a}, 1.0/255)
			}
		}
	}
}

func (c *Canvas) flat(r canvas.Rect, k ink) {
	left, right := c.columns(r.X, r.X+r.W)
	top, bottom := c.rows(r.Y, r.Y+r.H)
	for y := top; y < bottom; y++ {
		if k.a == 1 && y > top && left < right {
			copy(c.pixels.Pix[c.pixels.PixOffset(left, y):][:4*(right-left)], c.pixels.Pix[c.pixels.PixOffset(left, top):])
			continue
		}
		for x := left; x < right; x++ {
			c.blend(x, y, k, 1)
		}
	}
}

func (c *Canvas) fill(s shape, k ink) {
	reach := s.reach()
	top, bottom := c.rows(s.centre.Y-reach, s.centre.Y+reach)
	for y := top; y < bottom; y++ {
		dy := float64(y) + 0.5 - s.centre.Y
		from, to := s.span(dy)
		left, right := c.columns(s.centre.X+from, s.centre.X+to)
		for x := left; x < right; x++ {
			if cover := s.cover(float64(x)+0.5-s.centre.X, dy); cover > 0 {
				c.blend(x, y, k, float32(cover))
			}
		}
	}
}

func (c *Canvas) columns(from, to float64) (first, end int) {
	return centresWithin(from, to, c.clip.Min.X, c.clip.Max.X)
}

func (c *Canvas) rows(from, to float64) (first, end int) {
	return centresWithin(from, to, c.clip.Min.Y, c.clip.Max.Y)
}

// centresWithin returns those of the pixels from least up to limit whose centres lie in an interval.
func centresWithin(from, to float64, least, limit int) (first, end int) {
	from, to = max(from, float64(least)), min(to, float64(limit))
	if !(from < to) { // NaN too
		return 0, 0
	}
	return int(math.Ceil(from - 0.5)), int(math.Ceil(to - 0.5))
}

// ink is a colour multiplied by its opacity, from 0 to 1.
type ink struct{ r, g, b, a float32 }

func inkOf(c color.NRGBA) ink {
	a := float32(c.A) / 255
	return ink{float32(c.R) / 255 * a, float32(c.G) / 255 * a, float32(c.B) / 255 * a, a}
}

func (c *Canvas) blend(x, y int, k ink, cover float32) {
	p := c.pixels.Pix[c.pixels.PixOffset(x, y):][:4]
	add, keep := 255*cover, 1-k.a*cover
	p[0] = uint8(k.r*add + float32(p[0])*keep + 0.5)
	p[1] = uint8(k.g*add + float32(p[1])*keep + 0.5)
	p[2] = uint8(k.b*add + float32(p[2])*keep + 0.5)
	p[3] = uint8(k.a*add + float32(p[3])*keep + 0.5)
}
