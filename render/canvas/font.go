package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is a Go font at a size in pixels. Its glyphs are pictures, so text is the same on every canvas.
type Font struct {
	Size float64
	Bold bool
}

// Width returns the length of a line of text, in pixels.
func (f Font) Width(text string) float64 {
	width := 0.0
	for _, r := range text {
		width += f.glyph(r).advance
	}
	return width
}

// Draw writes a line of text. The point is its left end, half way up a capital letter.
func (f Font) Draw(c Canvas, text string, at Point, shade color.NRGBA) {
	const capHeight = 0.72 // of the Go fonts, in ems
	pen, baseline := math.Round(at.X), math.Round(at.Y+f.Size*capHeight/2)
	for _, r := range text {
		g := f.glyph(r)
		if box := g.box; box.W > 0 {
			box.X, box.Y = box.X+pen, box.Y+baseline
			c.Picture(&g.picture, box, shade)
		}
		pen += g.advance
	}
}

type glyph struct {
	picture Picture
	box     Rect    // from the pen
	advance float64 // whole pixels, which keeps every letter equally sharp
}

type face struct {
	font.Face
	glyphs map[rune]*glyph
}

var (
	facesLock sync.Mutex
	faces     = map[Font]face{}
)

func (f Font) glyph(r rune) *glyph {
	facesLock.Lock()
	defer facesLock.Unlock()
	fc, ok := faces[f]
	if !ok {
		fc = face{f.open(), map[rune]*glyph{}}
		faces[f] = fc
	}
	g := fc.glyphs[r]
	if g == nil {
		g = rasterise(fc, r)
		fc.glyphs[r] = g
	}
	return g
}

func (f Font) open() font.Face {
	data := goregular.TTF
	if f.Bold {
		data = gomedium.TTF
	}
	outlines, err := opentype.Parse(data)
	if err != nil {
		panic(err) // the fonts are compiled in
	}
	opened, err := opentype.NewFace(outlines, &opentype.FaceOptions{Size: f.Size, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		panic(err)
	}
	return opened
}

func rasterise(f font.Face, r rune) *glyph {
	// A letter that the font lacks comes back as an empty box, which is what should be shown.
	box, mask, from, advance, _ := f.Glyph(fixed.Point26_6{}, r)
	g := &glyph{advance: float64(advance.Round())}
	if !box.Empty() {
		g.box = Rect{float64(box.Min.X), float64(box.Min.Y), float64(box.Dx()), float64(box.Dy())}
		pixels := g.picture.Repaint(box.Dx(), box.Dy())
		draw.DrawMask(pixels, pixels.Rect, image.White, image.Point{}, mask, from, draw.Src)
	}
	return g
}
