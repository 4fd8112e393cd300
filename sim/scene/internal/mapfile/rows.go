// Package mapfile turns pictures of the ground into maps: rows of text, Moving AI files, Tiled maps
// and PNG images. It also turns a map back into rows or rectangles. It checks every size before it allocates for it.
package mapfile

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/throng-sim/throng/sim"
)

// Legend says which ground each character stands for.
type Legend map[rune]sim.Ground

// FillRow paints row y of a map from text, which must be exactly as wide as the map.
func FillRow(m *sim.Map, y int, text string, legend Legend) error {
	if have, want := utf8.RuneCountInString(text), m.Bounds().Dx(); have != want {
		return fmt.Errorf("this row has %d cells, but the map's width is %d", have, want)
	}
	x, previous, ground := 0, rune(-1), sim.Plain
	for _, symbol := range text {
		if symbol != previous { // Maps are mostly long runs, so this saves nearly every lookup.
			var known bool
			if ground, known = legend[symbol]; !known {
				return fmt.Errorf("unknown cell %q in column %d (known: %q)", symbol, x+1, string(slices.Sorted(maps.Keys(legend))))
			}
			previous = symbol
		}
		if ground != sim.Plain {
			m.Fill(image.Rect(x, y, x+1, y+1), ground)
		}
		x++
	}
	return nil
}
