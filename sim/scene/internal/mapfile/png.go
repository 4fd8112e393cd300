package mapfile

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/throng-sim/throng/sim"
)

// PNG reads an image as a map, a cell for each pixel. Dark is wall. Errors begin with name.
func PNG(name string, data []byte) (*sim.Map, error) {
	// A few bytes can claim, or unpack to, gigabytes of pixels, so the size is checked first.
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: not a readable PNG image: %w", name, err)
	}
	m, err := sim.NewMap(config.Width, config.Height)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: the PNG image is damaged: %w", name, err)
	}
	pixels := picture.(image.RGBA64Image) // True of all that png decodes; unlike At, it does not allocate.
	for y := range config.Height {
		for x := range config.Width {
			if dark(pixels.RGBA64At(x, y)) {
				m.Fill(image.Rect(x, y, x+1, y+1), sim.Wall)
			}
		}
	}
	return m, nil
}

// dark reports whether a colour laid on white paper has less than half the paper's luma.
func dark(c color.RGBA64) bool {
	luma := (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
	return luma+0xffff-int(c.A) < 0x8000
}
