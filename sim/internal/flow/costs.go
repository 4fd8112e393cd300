// Package flow makes flow fields in three layers: what each node of a lattice costs (Costs), the cost
// integrated from a goal (Field), and the direction in which that falls (Sheet.Direction).
//
// Every value here is a pure function of immutable inputs, computed when it is first needed and safe to
// ask for from any goroutine. So when, where and how far a field was baked never shows in a result.
package flow

import (
	"image"
	"math"
	"sync"
	"sync/atomic"

	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/terrain"
)

// Class is a size of unit: the least square of the distance to a wall, in half cells, that it needs.
// Those squares are whole numbers at the nodes, so units of one class fit exactly the same gaps.
type Class int

// ClassOf returns the class of a radius.
func ClassOf(radius float32) Class {
	const forgiven = 1e-3 // so that a radius of exactly 1 fits a gap of exactly 2
	return max(1, Class(math.Ceil(float64(geom.Mul(4*radius, radius)-forgiven))))
}

// Node is a point of a lattice.
type Node struct{ X, Y int }

const (
	tileBits = 5
	tileSide = 1 << tileBits
)

type costTile [tileSide * tileSide]uint8

// Costs is the cost field of one terrain for one class, shared by every goal.
//
// A unit no wider than a cell fits wherever a cell is free, and its nodes are the cells' centres. Larger
// units have a node at every half cell, since one may fit a gap though it fits at no cell's centre.
type Costs struct {
	Terrain *terrain.Terrain
	Class   Class

	fine          int // 1 with a node at every half cell, otherwise 0
	width, height int // nodes
	across        int // tiles
	tiles         []atomic.Pointer[costTile]
	regions       func() *Regions
}

// NewCosts returns the cost field of a terrain.
func NewCosts(t *terrain.Terrain, class Class) *Costs {
	c := &Costs{Terrain: t, Class: class}
	if class > 1 {
		c.fine = 1
	}
	c.width, c.height = t.Bounds().Dx()<<c.fine, t.Bounds().Dy()<<c.fine
	c.across = (c.width + tileSide - 1) >> tileBits
	c.tiles = make([]atomic.Pointer[costTile], c.across*((c.height+tileSide-1)>>tileBits))
	c.regions = sync.OnceValue(func() *Regions { return label(c) })
	return c
}

// Edited returns the cost field of a later terrain, which keeps the tiles that the edits did not reach.
func (c *Costs) Edited(t *terrain.Terrain) *Costs {
	edited := NewCosts(t, c.Class)
	for i := range c.tiles {
		edited.tiles[i].Store(c.tiles[i].Load())
	}
	for _, cells := range t.Changes(c.Terrain) {
		area := c.affected(cells)
		for y := area.Min.Y >> tileBits; y <= (area.Max.Y-1)>>tileBits; y++ {
			for x := area.Min.X >> tileBits; x <= (area.Max.X-1)>>tileBits; x++ {
				edited.tiles[y*c.across+x].Store(nil)
			}
		}
	}
	return edited
}

// affected returns the nodes whose costs depend on some cells, and their neighbours.
func (c *Costs) affected(cells image.Rectangle) image.Rectangle {
	cells = cells.Inset(-1 - int(c.radius()+0.5))
	return image.Rectangle{Min: cells.Min.Mul(1 << c.fine), Max: cells.Max.Mul(1 << c.fine)}.Intersect(image.Rect(0, 0, c.width, c.height))
}

func (c *Costs) radius() float32 { return geom.Mul(geom.Sqrt(float32(c.Class)), 0.5) }

// Spacing returns the distance between nodes, in fixed point.
func (c *Costs) Spacing() int32 { return geom.One >> c.fine }

// Point returns where a node lies.
func (c *Costs) Point(n Node) geom.Point {
	if c.fine == 0 {
		return geom.Centre(image.Point(n))
	}
	return geom.Point{X: int32(n.X) * geom.One / 2, Y: int32(n.Y) * geom.One / 2}
}

// Nearest returns the node nearest to p, open or not.
func (c *Costs) Nearest(p geom.Point) Node {
	if c.fine == 0 {
		return Node(p.Cell())
	}
	return Node{int(p.X+geom.One/4) >> (geom.FractionBits - 1), int(p.Y+geom.One/4) >> (geom.FractionBits - 1)}
}

// Foothold returns the open node from which a unit at p reads a field, or false if none is near.
func (c *Costs) Foothold(p geom.Point) (Node, bool) {
	centre := c.Nearest(p)
	if c.At(centre) != 0 {
		return centre, true
	}
	best, least := centre, float32(math.MaxFloat32)
	for y, reach := -1-c.fine, 1+c.fine; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			n := Node{centre.X + x, centre.Y + y}
			if d := c.Point(n).From(p); c.At(n) != 0 && d.Dot(d) < least {
				best, least = n, d.Dot(d)
			}
		}
	}
	return best, best != centre
}

func (c *Costs) holds(n Node) bool { return uint(n.X) < uint(c.width) && uint(n.Y) < uint(c.height) }
func (c *Costs) tileOf(n Node) int { return n.Y>>tileBits*c.across + n.X>>tileBits }
func within(n Node) int            { return n.Y&(tileSide-1)<<tileBits | n.X&(tileSide-1) }

// At returns the ground at a node, or 0 if the class does not fit there.
func (c *Costs) At(n Node) uint8 {
	if c.fine == 0 {
		return c.Terrain.Ground(n.X, n.Y)
	}
	if !c.holds(n) {
		return 0
	}
	slot := &c.tiles[c.tileOf(n)]
	tile := slot.Load()
	if tile == nil {
		tile = c.measure(Node{n.X &^ (tileSide - 1), n.Y &^ (tileSide - 1)})
		slot.Store(tile)
	}
	return tile[within(n)]
}

var allPlain = func() (tile costTile) {
	for i := range tile {
		tile[i] = terrain.Plain
	}
	return tile
}()

func (c *Costs) measure(corner Node) *costTile {
	var tile costTile
	radius := c.radius()
	for i := range tile {
		if p := c.Point(Node{corner.X + i%tileSide, corner.Y + i/tileSide}); c.Terrain.Fits(p, radius) {
			tile[i] = c.Terrain.GroundAt(p)
		}
	}
	if tile == allPlain {
		return &allPlain
	}
	own := tile
	return &own
}

// Regions returns the connected parts of the lattice.
func (c *Costs) Regions() *Regions { return c.regions() }
