// Package assets holds what gives Throng its look: the palette, the icon and the shaders.
package assets

import (
	_ "embed" // for the shaders
	"image"
	"image/color"
	"math"
)

// The Kage sources with which the GPU draws.
var (
	//go:embed shape.kage
	ShapeShader []byte // any box, disc, ring or line

	//go:embed flat.kage
	FlatShader []byte // a box of whole pixels
)

// Icon draws the window's icon, a wedge of units, at a size in pixels.
func Icon(size int) image.Image {
	const radius = 0.13
	discs := [][2]float64{{0.78, 0.5}, {0.5, 0.34}, {0.5, 0.66}, {0.22, 0.18}, {0.22, 0.5}, {0.22, 0.82}}
	icon := image.NewNRGBA(image.Rect(0, 0, size, size))
	side := float64(size)
	for y := range size {
		for x := range size {
			shade := Plain
			for _, d := range discs {
				inside := radius*side - math.Hypot(float64(x)+0.5-d[0]*side, float64(y)+0.5-d[1]*side)
				shade = Mix(shade, Accent, inside+0.5)
			}
			icon.SetNRGBA(x, y, shade)
		}
	}
	return icon
}

// Mix returns the colour a fraction t of the way from a to b; t is held between 0 and 1.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	t = min(max(t, 0), 1)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

// Fade returns a colour with its opacity multiplied by a factor from 0 to 1.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	return Mix(color.NRGBA{c.R, c.G, c.B, 0}, c, opacity)
}
