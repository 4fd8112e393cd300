package mapfile

import (
	"cmp"
	"image"
	"slices"
	"unicode/utf8"

	"github.com/throng-sim/throng/sim"
)

// Patches returns rectangles that together are all the ground that is not plain, or false if that takes
// more than most. A run of cells joins the rectangle above it if they are equally wide.
func Patches(m *sim.Map, most int) (patches []sim.Paint, ok bool) {
	type run struct {
		from, to int
		ground   sim.Ground
	}
	latest, size := map[run]int{}, m.Bounds().Size()
	for y := range size.Y {
		for x := 0; x < size.X; {
			r := run{from: x, ground: m.At(x, y)}
			for x < size.X && m.At(x, y) == r.ground {
				x++
			}
			if r.to = x; r.ground == sim.Plain {
				continue
			}
			if i, seen := latest[r]; seen && patches[i].Area.Max.Y == y {
				patches[i].Area.Max.Y++
				continue
			}
			if len(patches) == most {
				return nil, false
			}
			latest[r] = len(patches)
			patches = append(patches, sim.Paint{Area: image.Rect(r.from, y, r.to, y+1), Ground: r.ground})
		}
	}
	return patches, true
}

// spareSymbols take one byte each and need no escape. Commas and opening brackets are missing because
// they count towards a scene's limit on values.
const spareSymbols = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&()*+-/:;<>?@]^_`{|}"

// Rows returns a map as text, and the symbols that it had to add to a legend. The commonest ground gets
// the shortest symbols, so that the largest map fits a scene file even with every cost on it.
func Rows(m *sim.Map, legend Legend) (rows []string, added Legend) {
	var symbols [256]rune
	for symbol, ground := range legend {
		symbols[ground] = symbol
	}
	var counts [256]int
	var unnamed []sim.Ground
	size := m.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			ground := m.At(x, y)
			if counts[ground]++; counts[ground] == 1 && symbols[ground] == 0 {
				unnamed = append(unnamed, ground)
			}
		}
	}
	slices.SortStableFunc(unnamed, func(a, b sim.Ground) int { return cmp.Compare(counts[b], counts[a]) })
	added = Legend{}
	for i, ground := range unnamed {
		if symbols[ground] = 'Ā' + rune(i-len(spareSymbols)); i < len(spareSymbols) {
			symbols[ground] = rune(spareSymbols[i])
		}
		added[symbols[ground]] = ground
	}
	var row []byte
	for y := range size.Y {
		row = row[:0]
		for x := range size.X {
			row = utf8.AppendRune(row, symbols[m.At(x, y)])
		}
		rows = append(rows, string(row))
	}
	return rows, added
}
