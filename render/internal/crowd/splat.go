package crowd

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"github.com/throng-sim/throng/render/canvas"
)

// leastRadius keeps a unit visible from any height, in pixels.
const leastRadius = 0.8

// Splats draws small opaque discs on the CPU into one picture, no larger than they need. The zero value is empty.
type Splats struct {
	dots    []dot
	picture canvas.Picture
	area    image.Rectangle // of the screen, which the picture covers
}

type dot struct {
	x, y, radius float32
	ink          uint64 // its colour, spread
}

// Clear drops the discs.
func (s *Splats) Clear() { s.dots = s.dots[:0] }

// Add adds a disc, in pixels.
func (s *Splats) Add(at canvas.Point, radius float64, shade color.NRGBA) {
	if radius < leastRadius {
		radius = leastRadius
	}
	pixel := uint32(shade.R) | uint32(shade.G)<<8 | uint32(shade.B)<<16 | 255<<24
	s.dots = append(s.dots, dot{float32(at.X), float32(at.Y), float32(radius), spread(pixel)})
}

// Paint makes the picture of the discs that are in a viewport.
func (s *Splats) Paint(viewport canvas.Rect) {
	area := image.Rectangle{Min: image.Pt(math.MaxInt, math.MaxInt)}
	for i := range s.dots {
		b := s.dots[i].bounds()
		area.Min.X, area.Min.Y = min(area.Min.X, b.Min.X), min(area.Min.Y, b.Min.Y)
		area.Max.X, area.Max.Y = max(area.Max.X, b.Max.X), max(area.Max.Y, b.Max.Y)
	}
	v := viewport.Snap()
	area = area.Intersect(image.Rect(int(v.X), int(v.Y), int(v.X+v.W), int(v.Y+v.H)))
	s.area = area
	pixels := s.picture.Repaint(area.Dx(), area.Dy())
	for i := range s.dots {
		if d := &s.dots[i]; d.radius > leastRadius || !d.speck(pixels, area) {
			d.splat(pixels, area)
		}
	}
}

// Draw draws the picture that was last painted.
func (s *Splats) Draw(c canvas.Canvas, tint color.NRGBA) {
	over := canvas.Rect{X: float64(s.area.Min.X), Y: float64(s.area.Min.Y), W: float64(s.area.Dx()), H: float64(s.area.Dy())}
	c.Picture(&s.picture, over, tint)
}

func (d *dot) bounds() image.Rectangle {
	return image.Rectangle{image.Pt(int(d.x-d.radius), int(d.y-d.radius)), image.Pt(int(d.x+d.radius)+1, int(d.y+d.radius)+1)}
}

// splat blends the dot into pixels that stand for an area of the screen.
// Coverage falls across the rim with the square of the distance, which needs no root and looks the same.
func (d *dot) splat(pixels *image.RGBA, area image.Rectangle) {
	box := d.bounds().Intersect(area)
	outer, slope := (d.radius+0.5)*(d.radius+0.5), 256/(2*d.radius)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		dy := float32(y) + 0.5 - d.y
		row := pixels.Pix[pixels.PixOffset(box.Min.X-area.Min.X, y-area.Min.Y):]
		for x := box.Min.X; x < box.Max.X; x, row = x+1, row[4:] {
			dx := float32(x) + 0.5 - d.x
			if cover := int32((outer - dx*dx - dy*dy) * slope); cover > 0 {
				blend(row, d.ink, cover)
			}
		}
	}
}

// speck shares a dot of the least size among four pixels, in a few steps and with no loop: it is how a huge crowd is drawn.
// It declines a dot at the edge of the area.
func (d *dot) speck(pixels *image.RGBA, area image.Rectangle) bool {
	x, y := int32((d.x-0.5)*256), int32((d.y-0.5)*256)
	column, row := int(x>>8)-area.Min.X, int(y>>8)-area.Min.Y
	if column < 0 || row < 0 || column+1 >= area.Dx() || row+1 >= area.Dy() {
		return false
	}
	const twice = 7 // the shift that gives the dot its area of two pixels
	right, down := x&255, y&255
	top := pixels.Pix[row*pixels.Stride+4*column:]
	bottom := top[pixels.Stride:]
	blend(top, d.ink, (256-right)*(256-down)>>twice)
	blend(top[4:], d.ink, right*(256-down)>>twice)
	blend(bottom, d.ink, (256-right)*down>>twice)
	blend(bottom[4:], d.ink, right*down>>twice)
	return true
}

// spread puts each of a pixel's four bytes in a 16-bit lane, so that one multiplication scales them all.
func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lanes }

const lanes = 0x00ff00ff00ff00ff

// blend lays a spread colour over the first pixel of a slice, by a cover in 256ths.
func blend(pixel []byte, ink uint64, cover int32) {
	c := uint64(min(cover, 256))
	mixed := (ink*c + spread(binary.LittleEndian.Uint32(pixel))*(256-c)) >> 8 & lanes
	binary.LittleEndian.PutUint32(pixel, uint32(mixed|mixed>>24))
}
