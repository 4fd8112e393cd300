package export

import (
	"image/color"
	"math"
)

// binBits of each channel tell colours apart. Five would merge the faint grid with the ground.
const (
	binBits = 6
	bins    = 1 << (3 * binBits)
)

func binOf(pixel []byte) int {
	const drop = 8 - binBits
	return int(pixel[0]>>drop)<<(2*binBits) | int(pixel[1]>>drop)<<binBits | int(pixel[2]>>drop)
}

// histogram counts the colours of a clip.
type histogram [bins]struct {
	pixels int64
	lead   int32   // of the commonest colour, as in a majority vote
	colour [3]byte // the commonest, so that a flat area keeps its exact colour
}

func (h *histogram) add(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		bin, colour := &h[binOf(pix)], [3]byte(pix)
		bin.pixels++
		switch {
		case bin.lead == 0:
			bin.colour, bin.lead = colour, 1
		case bin.colour != colour:
			bin.lead--
		case bin.lead < math.MaxInt32:
			bin.lead++
		}
	}
}

// colourTable gives each colour of a clip one entry, in every frame and at every pixel, so nothing flickers.
type colourTable struct {
	colours []color.RGBA
	entry   [bins]uint8
}

// palette picks, time after time, the colour that those picked so far serve worst. A colour weighs the root
// of its pixels, or the ground's shades would crowd out a legend's swatch or a lone unit.
func (h *histogram) palette(size int) *colourTable {
	type candidate struct {
		bin          int
		weight, miss float64
	}
	var candidates []candidate
	for bin := range h {
		if n := h[bin].pixels; n > 0 {
			candidates = append(candidates, candidate{bin, math.Sqrt(float64(n)), difference([3]byte{}, [3]byte{255, 255, 255}) + 1})
		}
	}
	p := new(colourTable)
	for len(p.colours) < min(size, len(candidates)) {
		worst := candidates[0]
		for _, c := range candidates {
			if c.weight*c.miss > worst.weight*worst.miss {
				worst = c
			}
		}
		picked := h[worst.bin].colour
		for i, c := range candidates {
			if miss := difference(h[c.bin].colour, picked); miss < c.miss {
				candidates[i].miss, p.entry[c.bin] = miss, uint8(len(p.colours))
			}
		}
		p.colours = append(p.colours, color.RGBA{picked[0], picked[1], picked[2], 255})
	}
	return p
}

// difference is a squared distance, weighted as the eye minds each channel.
func difference(a, b [3]byte) float64 {
	red, green, blue := int(a[0])-int(b[0]), int(a[1])-int(b[1]), int(a[2])-int(b[2])
	return float64(3*red*red + 4*green*green + 2*blue*blue)
}
