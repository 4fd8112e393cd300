package flow

import (
	"math"
	"sync"
	"unsafe"
)

const tileArea = tileSide * tileSide

// tile is the values of a square of nodes; the zero tile has reached none. Fields are most of the memory
// of a game with many orders, so a tile at rest keeps 16-bit offsets from its least value if they suffice.
type tile struct {
	wide   *[tileArea]Value
	narrow *[tileArea]uint16
	base   Value
}

const narrowUnreached = math.MaxUint16

func (t *tile) at(i int) Value {
	switch {
	case t.wide != nil:
		return t.wide[i]
	case t.narrow == nil || t.narrow[i] == narrowUnreached:
		return Unreached
	}
	return t.base + Value(t.narrow[i])
}

func (t *tile) empty() bool { return t.wide == nil && t.narrow == nil }

func (t *tile) size() int {
	switch bare := int(unsafe.Sizeof(*t)); {
	case t.wide != nil:
		return bare + 4*tileArea
	case t.narrow != nil:
		return bare + 2*tileArea
	default:
		return bare
	}
}

var wideTiles = sync.Pool{New: func() any { return new([tileArea]Value) }}

// opened returns a copy that may be written to.
func (t *tile) opened() tile {
	wide := wideTiles.Get().(*[tileArea]Value)
	for i := range wide {
		wide[i] = t.at(i)
	}
	return tile{wide: wide}
}

// close packs a tile that was opened.
func (t *tile) close() {
	least, most := Unreached, Value(0)
	for _, v := range t.wide {
		least, most = min(least, v), max(most, v+1) // Unreached wraps round to nothing
	}
	if most > least && most-least >= narrowUnreached {
		return
	}
	packed := tile{narrow: new([tileArea]uint16), base: least}
	for i, v := range t.wide {
		if packed.narrow[i] = uint16(v - least); v == Unreached {
			packed.narrow[i] = narrowUnreached
		}
	}
	wideTiles.Put(t.wide)
	*t = packed
}
