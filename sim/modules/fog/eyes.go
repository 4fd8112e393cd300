package fog

import (
	"image"

	"github.com/throng-sim/throng/sim"
)

// eye is all on which the view of a unit on the ground depends, besides the walls.
type eye struct {
	x, y, radius int16
	site         area // its own walls, which it sees through
}

// area is an image.Rectangle in a quarter of the room.
type area struct{ Left, Top, Right, Bottom int16 }

func areaOf(r image.Rectangle) area {
	return area{int16(r.Min.X), int16(r.Min.Y), int16(r.Max.X), int16(r.Max.Y)}
}

func (a area) holds(x, y int) bool {
	return x >= int(a.Left) && x < int(a.Right) && y >= int(a.Top) && y < int(a.Bottom)
}

// run is cells of one row, from left to right inclusive, counted from an eye. A mask is a list of them.
type run struct{ y, left, right int16 }

const (
	blockSide = 8       // cells that are checked for walls together
	mostRuns  = 1 << 22 // that are kept, some 25 MB; then the cache starts afresh
)

type block uint8

const (
	unchecked block = iota
	open
	walled
)

// eyes caches masks. A mask follows from the eye and the ground alone, so what is cached never shows.
type eyes struct {
	ground sim.Terrain
	across int // blocks
	blocks []block
	discs  [][]run // by radius
	masks  map[eye][2]int32
	runs   []run // into which masks point
	caster caster
}

// face drops all that was worked out for another ground.
func (c *eyes) face(ground sim.Terrain) {
	if ground == c.ground && len(c.runs) < mostRuns {
		return
	}
	if size := ground.Bounds().Max; c.masks == nil {
		c.across = size.X/blockSide + 1
		c.blocks, c.masks = make([]block, c.across*(size.Y/blockSide+1)), map[eye][2]int32{}
	}
	clear(c.blocks)
	clear(c.masks)
	c.ground, c.runs = ground, c.runs[:0]
}

// castAll adds what some eyes see to a bitmap. In a crowd a few see all that there is to see, and the rest need
// no cast. Neighbours often have neighbouring ids, so it goes through the eyes in leaps.
func (c *eyes) castAll(seen *bitmap, all []eye) {
	const leap = 11
	for first := range leap {
		for i := first; i < len(all); i += leap {
			if e := all[i]; c.mayAdd(seen, e) {
				seen.stamp(e, c.mask(e))
			}
		}
	}
}

// mayAdd reports whether an eye has a cell in reach that is not yet seen, and is not buried among walls.
func (c *eyes) mayAdd(seen *bitmap, e eye) bool {
	wall := func(x, y int) bool { return c.ground.At(x, y) == sim.Wall }
	if wall(int(e.x), int(e.y)) || e.site != (area{}) {
		return true
	}
	for _, r := range c.disc(int(e.radius)) {
		y, left, right := seen.clip(e, r)
		for x := seen.nextUnset(left, y); x <= right; x = seen.nextUnset(x+1, y) {
			if !wall(x, y) || !wall(x-1, y) || !wall(x+1, y) || !wall(x, y-1) || !wall(x, y+1) {
				return true
			}
		}
	}
	return false
}

// mask returns the cells that an eye sees.
func (c *eyes) mask(e eye) []run {
	span, ok := c.masks[e]
	if !ok {
		span[0] = int32(len(c.runs))
		c.runs = c.caster.appendMask(c.runs, c.ground, e)
		span[1] = int32(len(c.runs))
		c.masks[e] = span
	}
	return c.runs[span[0]:span[1]]
}

// within rounds a disc so that no single cell juts out of its sides.
func within(x, y, radius int) bool { return x*x+y*y <= radius*radius+radius }

func (c *eyes) disc(radius int) []run {
	for len(c.discs) <= radius {
		c.discs = append(c.discs, nil)
	}
	if c.discs[radius] == nil {
		for y := -radius; y <= radius; y++ {
			x := radius
			for !within(x, y, radius) {
				x--
			}
			c.discs[radius] = append(c.discs[radius], run{int16(y), int16(-x), int16(x)})
		}
	}
	return c.discs[radius]
}

func (c *eyes) inTheOpen(e eye) bool {
	x, y, r, size := int(e.x), int(e.y), int(e.radius), c.ground.Bounds().Max
	for row := max(y-r, 0) / blockSide; row <= min(y+r, size.Y)/blockSide; row++ {
		for column := max(x-r, 0) / blockSide; column <= min(x+r, size.X)/blockSide; column++ {
			b := &c.blocks[row*c.across+column]
			if *b == unchecked {
				*b = c.check(image.Rect(0, 0, blockSide, blockSide).Add(image.Pt(column, row).Mul(blockSide)))
			}
			if *b == walled {
				return false
			}
		}
	}
	return true
}

func (c *eyes) check(cells image.Rectangle) block {
	cells = cells.Intersect(c.ground.Bounds())
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if c.ground.At(x, y) == sim.Wall {
				return walled
			}
		}
	}
	return open
}
