package fog

import (
	"image"
	"slices"

	"github.com/throng-sim/throng/sim"
)

// caster does recursive shadow casting from the centre of an eye's cell. A wall is a full square, so that none
// sees between two that touch at a corner. A free cell is seen if its centre is lit, and a wall if any of it is.
type caster struct {
	ground         sim.Terrain
	eye            eye
	radius         int
	lit            []bool // the square round the eye
	ahead, sideway image.Point
}

func (c *caster) appendMask(mask []run, ground sim.Terrain, e eye) []run {
	c.ground, c.eye, c.radius = ground, e, int(e.radius)
	side := 2*c.radius + 1
	c.lit = slices.Grow(c.lit[:0], side*side)[:side*side]
	clear(c.lit)
	c.light(image.Point{})
	for _, c.ahead = range [...]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		for _, hand := range [...]int{1, -1} {
			c.sideway = image.Pt(c.ahead.Y, c.ahead.X).Mul(hand)
			c.scan(1, 0, 1)
		}
	}
	for y := range side {
		row := c.lit[y*side:][:side]
		for x := 0; x < side; x++ {
			left := x
			for x < side && row[x] {
				x++
			}
			if x > left {
				mask = append(mask, run{int16(y - c.radius), int16(left - c.radius), int16(x - 1 - c.radius)})
			}
		}
	}
	return mask
}

func (c *caster) light(cell image.Point) {
	c.lit[(cell.Y+c.radius)*(2*c.radius+1)+cell.X+c.radius] = true
}

// scan lights an octant between two slopes, from a depth outward.
func (c *caster) scan(depth int, low, high float64) {
	for ; depth <= c.radius; depth++ {
		for aside := max(0, int(low*float64(depth))-1); aside <= depth && within(depth, aside, c.radius); aside++ {
			cell := c.ahead.Mul(depth).Add(c.sideway.Mul(aside))
			if x, y := int(c.eye.x)+cell.X, int(c.eye.y)+cell.Y; c.ground.At(x, y) != sim.Wall || c.eye.site.holds(x, y) {
				centre := float64(aside) / float64(depth)
				if centre > high {
					break
				}
				if centre >= low {
					c.light(cell)
				}
				continue
			}
			from, to := float64(2*aside-1)/float64(2*depth+1), float64(2*aside+1)/float64(2*depth-1)
			if from >= high {
				break
			}
			if to <= low {
				continue
			}
			if c.light(cell); low < from {
				c.scan(depth+1, low, from)
			}
			if low = to; low >= high {
				return
			}
		}
	}
}
