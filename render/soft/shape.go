package soft

import (
	"math"

	"github.com/throng-sim/throng/render/canvas"
)

// fringe is how far beyond its edge a shape partly covers pixels.
const fringe = 0.5

// shape is a rounded box whose width lies along an axis: any box, disc, ring or line.
type shape struct {
	centre, axis canvas.Point
	halfW, halfH float64
	corner       float64
	outline      float64 // 0 fills it
}

// reach returns how far the shape goes above and below its centre.
func (s *shape) reach() float64 {
	return math.Abs(s.axis.Y)*(s.halfW+fringe) + math.Abs(s.axis.X)*(s.halfH+fringe)
}

// span returns the part of a row that the shape can cover, so that a slanting line costs its length and not its square.
func (s *shape) span(dy float64) (from, to float64) {
	from, to = math.Inf(-1), math.Inf(1)
	confine := func(slope, offset, half float64) {
		if slope != 0 {
			a, b := (-half-offset)/slope, (half-offset)/slope
			from, to = max(from, min(a, b)), min(to, max(a, b))
		}
	}
	confine(s.axis.X, dy*s.axis.Y, s.halfW+fringe)
	confine(-s.axis.Y, dy*s.axis.X, s.halfH+fringe)
	return from, to
}

// cover returns the share that is covered of the pixel at an offset from the centre. It is assets/shape.kage in Go.
func (s *shape) cover(dx, dy float64) float64 {
	x := math.Abs(dx*s.axis.X+dy*s.axis.Y) - s.halfW + s.corner
	y := math.Abs(dy*s.axis.X-dx*s.axis.Y) - s.halfH + s.corner
	distance := max(x, y)
	if x > 0 && y > 0 {
		distance = math.Sqrt(x*x + y*y)
	}
	inside := fringe - distance + s.corner
	if s.outline == 0 {
		return saturate(inside)
	}
	return saturate(inside) - saturate(inside-s.outline)
}

func saturate(x float64) float64 { return min(max(x, 0), 1) }
