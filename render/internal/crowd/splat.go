package crowd

import (
	"image"
	"image/color"

	"github.com/throng-sim/throng/render/canvas"
)

// leastRadius keeps a unit visible from any height, in pixels.
const leastRadius = 0.8

// splats draws small discs on the CPU into one picture, no larger than they need.
type splats struct {
	dots    []dot
	picture canvas.Picture
}

type dot struct {
	x, y, radius float32
	shade        color.NRGBA
}

func (s *splats) add(at canvas.Point, radius float64, shade color.NRGBA) {
	if radius < leastRadius {
		radius = leastRadius
	}
	s.dots = append(s.dots, dot{float32(at.X), float32(at.Y), float32(radius), shade})
}

func (s *splats) draw(c canvas.Canvas, viewport canvas.Rect) {
	var area image.Rectangle
	for i := range s.dots {
		area = area.Union(s.dots[i].bounds())
	}
	v := viewport.Snap()
	area = area.Intersect(image.Rect(int(v.X), int(v.Y), int(v.X+v.W), int(v.Y+v.H)))
	if area.Empty() {
		return
	}
	pixels := s.picture.Repaint(area.Dx(), area.Dy())
	for i := range s.dots {
		s.dots[i].splat(pixels, area)
	}
	over := canvas.Rect{X: float64(area.Min.X), Y: float64(area.Min.Y), W: float64(area.Dx()), H: float64(area.Dy())}
	c.Picture(&s.picture, over, canvas.Untinted)
}

func (d *dot) bounds() image.Rectangle {
	return image.Rectangle{image.Pt(int(d.x-d.radius), int(d.y-d.radius)), image.Pt(int(d.x+d.radius)+1, int(d.y+d.radius)+1)}
}

// splat blends the dot into pixels that stand for an area of the screen.
// Coverage falls across the rim with the square of the distance, which needs no root and looks the same.
func (d *dot) splat(pixels *image.RGBA, area image.Rectangle) {
	box := d.bounds().Intersect(area)
	outer, slope := (d.radius+0.5)*(d.radius+0.5), 256/(2*d.radius)
	r, g, b := int32(d.shade.R), int32(d.shade.G), int32(d.shade.B)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		dy := float32(y) + 0.5 - d.y
		row := pixels.Pix[pixels.PixOffset(box.Min.X-area.Min.X, y-area.Min.Y):]
		for x := box.Min.X; x < box.Max.X; x, row = x+1, row[4:] {
			dx := float32(x) + 0.5 - d.x
			cover := min(int32((outer-dx*dx-dy*dy)*slope), 256)
			if cover <= 0 {
				continue
			}
			p := row[:4:4]
			p[0] += uint8((r - int32(p[0])) * cover >> 8)
			p[1] += uint8((g - int32(p[1])) * cover >> 8)
			p[2] += uint8((b - int32(p[2])) * cover >> 8)
			p[3] += uint8((255 - int32(p[3])) * cover >> 8)
		}
	}
}
