// Package terrain is the ground: which cells are walls, what the others cost, and how discs meet them.
//
// A Terrain never changes. An edit makes a new one that shares the tiles that it left alone,
// so snapshots and background bakes can hold one without a copy or a lock.
package terrain

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/throng-sim/throng/sim/internal/geom"
)

// Grounds. Any other value is also a cost, in sixteenths of Plain.
const (
	Wall    = 0
	Fastest = 8
	Plain   = 16
)

// MaxSide is the most cells that a map may be wide or high. Fixed point leaves room for as much again on every side.
const MaxSide = 4096

const (
	tileBits = 5
	tileSide = 1 << tileBits

	// MaxRoom is the most that Room reports. It is no more than a tile, so an edit reaches only the tiles next to it.
	MaxRoom = tileSide
)

type cells [tileSide * tileSide]uint8

type tile struct {
	ground       *cells
	room         *cells
	walls, rough bool // whether any of its cells on the map is a wall; is free but not Plain
}

// Open country is the same everywhere, so all of it shares one array of each kind.
var allPlain, allRoomy = filled(Plain), filled(MaxRoom)

func filled(value uint8) *cells {
	c := new(cells)
	for i := range c {
		c[i] = value
	}
	return c
}

func share(c, common *cells) *cells {
	if *c == *common {
		return common
	}
	own := *c
	return &own
}

// Terrain is a map's ground at one time. Outside it is wall.
type Terrain struct {
	width, height int
	across        int // tiles
	tiles         []tile
}

// New returns a terrain with the ground that a function gives for each cell.
func New(width, height int, ground func(x, y int) uint8) *Terrain {
	t := &Terrain{width: width, height: height, across: (width + tileSide - 1) >> tileBits}
	t.tiles = make([]tile, t.across*((height+tileSide-1)>>tileBits))
	t.rewrite(t.Bounds(), ground)
	return t
}

// Paint returns the terrain with an area covered by one ground.
func (t *Terrain) Paint(area image.Rectangle, ground uint8) *Terrain {
	return t.repaint(area, func(int, int) uint8 { return ground })
}

func (t *Terrain) repaint(area image.Rectangle, ground func(x, y int) uint8) *Terrain {
	painted := *t
	painted.tiles = slices.Clone(t.tiles)
	painted.rewrite(area, func(x, y int) uint8 {
		if image.Pt(x, y).In(area) {
			return ground(x, y)
		}
		return t.Ground(x, y)
	})
	return &painted
}

func (t *Terrain) rewrite(area image.Rectangle, ground func(x, y int) uint8) {
	for index, square := range t.tilesIn(area) {
		var c cells
		var fresh tile
		for y := square.Min.Y; y < square.Max.Y; y++ {
			for x := square.Min.X; x < square.Max.X; x++ {
				g := ground(x, y)
				c[within(x, y)] = g
				fresh.walls, fresh.rough = fresh.walls || g == Wall, fresh.rough || g != Wall && g != Plain
			}
		}
		fresh.ground = share(&c, allPlain)
		t.tiles[index] = fresh
	}
	for index, square := range t.tilesIn(area.Inset(-MaxRoom)) {
		t.tiles[index].room = allRoomy
		if !t.Clear(square.Inset(-MaxRoom)) {
			t.tiles[index].room = t.measureRoom(square)
		}
	}
}

// tilesIn yields the index and the cells of each tile that reaches into an area.
func (t *Terrain) tilesIn(area image.Rectangle) func(yield func(int, image.Rectangle) bool) {
	return func(yield func(int, image.Rectangle) bool) {
		area := area.Intersect(t.Bounds())
		for y := area.Min.Y &^ (tileSide - 1); y < area.Max.Y; y += tileSide {
			for x := area.Min.X &^ (tileSide - 1); x < area.Max.X; x += tileSide {
				if !yield(t.tileOf(x, y), image.Rect(x, y, min(x+tileSide, t.width), min(y+tileSide, t.height))) {
					return
				}
			}
		}
	}
}

// measureRoom is the two-pass chessboard distance transform, over a tile and all that can matter to it.
func (t *Terrain) measureRoom(square image.Rectangle) *cells {
	const side = tileSide + 2*MaxRoom
	var d [side][side]uint8
	x0, y0 := square.Min.X-MaxRoom, square.Min.Y-MaxRoom
	for y := range side {
		for x := range side {
			if t.Ground(x0+x, y0+y) == Wall {
				continue
			}
			d[y][x] = MaxRoom
			if y > 0 && x > 0 && x < side-1 {
				d[y][x] = min(MaxRoom, 1+min(d[y][x-1], d[y-1][x-1], d[y-1][x], d[y-1][x+1]))
			}
		}
	}
	var room cells
	for y := side - 2; y >= MaxRoom; y-- {
		for x := side - 2; x > 0; x-- {
			d[y][x] = min(d[y][x], 1+min(d[y][x+1], d[y+1][x-1], d[y+1][x], d[y+1][x+1]))
		}
		if y < MaxRoom+tileSide {
			copy(room[(y-MaxRoom)*tileSide:][:tileSide], d[y][MaxRoom:])
		}
	}
	return share(&room, allRoomy)
}

func (t *Terrain) tileOf(x, y int) int { return y>>tileBits*t.across + x>>tileBits }
func within(x, y int) int              { return y&(tileSide-1)<<tileBits | x&(tileSide-1) }
func (t *Terrain) holds(x, y int) bool { return uint(x) < uint(t.width) && uint(y) < uint(t.height) }

// Bounds returns the cells of the map.
func (t *Terrain) Bounds() image.Rectangle { return image.Rect(0, 0, t.width, t.height) }

// Ground returns the ground of a cell.
func (t *Terrain) Ground(x, y int) uint8 {
	if !t.holds(x, y) {
		return Wall
	}
	return t.tiles[t.tileOf(x, y)].ground[within(x, y)]
}

// GroundAt returns the ground under a point.
func (t *Terrain) GroundAt(p geom.Point) uint8 {
	cell := p.Cell()
	return t.Ground(cell.X, cell.Y)
}

// Room returns how many king's moves a cell is from a wall, up to MaxRoom: 0 in a wall, 1 beside one.
func (t *Terrain) Room(x, y int) int {
	if !t.holds(x, y) {
		return 0
	}
	return int(t.tiles[t.tileOf(x, y)].room[within(x, y)])
}

// Leeway returns a distance within which there is certainly no wall round p.
func (t *Terrain) Leeway(p geom.Point) float32 {
	cell := p.Cell()
	return float32(t.Room(cell.X, cell.Y) - 1)
}

// FarFromWalls reports that there is certainly no wall within gap of a box.
func (t *Terrain) FarFromWalls(box geom.Box, gap float32) bool {
	half := box.Max.From(box.Min).Scale(0.5)
	return t.Leeway(box.Min.Move(half)) > geom.Max(half.X, half.Y)+gap || half.X+half.Y > MaxRoom/2 && t.Clear(box.Grow(gap).Cells())
}

// Clear reports that an area certainly has no wall. It looks at whole tiles, so it may deny one that has none.
func (t *Terrain) Clear(area image.Rectangle) bool {
	for index := range t.tilesIn(area) {
		if t.tiles[index].walls {
			return false
		}
	}
	return area.In(t.Bounds())
}

// Even reports that all free cells of an area are certainly Plain, to the nearest tile.
func (t *Terrain) Even(area image.Rectangle) bool {
	for index := range t.tilesIn(area) {
		if t.tiles[index].rough {
			return false
		}
	}
	return true
}

// Changes lists the least rectangle in each tile that holds the cells that differ from an earlier terrain.
func (t *Terrain) Changes(earlier *Terrain) (areas []image.Rectangle) {
	if t == earlier {
		return nil
	}
	for index, square := range t.tilesIn(t.Bounds()) {
		now, then := t.tiles[index].ground, earlier.tiles[index].ground
		if now == then {
			continue
		}
		var area image.Rectangle
		for i := range now {
			if now[i] != then[i] {
				area = area.Union(image.Rect(0, 0, 1, 1).Add(square.Min).Add(image.Pt(i%tileSide, i/tileSide)))
			}
		}
		if !area.Empty() {
			areas = append(areas, area)
		}
	}
	return areas
}

// Hash returns a hash of the ground.
func (t *Terrain) Hash() geom.Hash {
	h := geom.Hash(0).Ints(int32(t.width), int32(t.height))
	for i, tile := range t.tiles {
		if tile.ground == allPlain {
			continue
		}
		h = h.Word(uint64(i))
		for at := 0; at < len(tile.ground); at += 8 {
			h = h.Word(binary.LittleEndian.Uint64(tile.ground[at:]))
		}
	}
	return h
}
