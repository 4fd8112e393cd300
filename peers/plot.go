package main

import (
	"errors"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// The page, in points.
const plotWidth, plotHeight, margin, header, footer = 900, 420, 18, 76, 34

var (
	ink   = color.RGBA{0x22, 0x27, 0x2e, 0xff}
	muted = color.RGBA{0x66, 0x6e, 0x78, 0xff}
	faint = color.RGBA{0xe2, 0xe5, 0xe9, 0xff}

	// marks go by engine. The colours are Okabe and Ito's, and the shapes tell them apart without colour.
	marks = []draw.GlyphStyle{
		{Color: color.RGBA{0x00, 0x72, 0xb2, 0xff}, Radius: 4, Shape: draw.CircleGlyph{}},
		{Color: color.RGBA{0xd5, 0x5e, 0x00, 0xff}, Radius: 4.2, Shape: draw.PyramidGlyph{}},
		{Color: color.RGBA{0x00, 0x9e, 0x73, 0xff}, Radius: 3.6, Shape: draw.BoxGlyph{}},
		{Color: color.RGBA{0xcc, 0x79, 0xa7, 0xff}, Radius: 3.6, Shape: draw.RingGlyph{}},
	}
)

// writePlot draws tick time against crowd size, with a panel for each scene and one scale for all.
func (r results) writePlot(w io.Writer) error {
	least, most := math.Inf(1), 1000.0/tickRate
	for _, h := range r.heats {
		for _, s := range h.scores {
			if s.leftOut == "" {
				least, most = min(least, r.tickMS(s)), max(most, r.tickMS(s))
			}
		}
	}
	if math.IsInf(least, 1) {
		return errors.New("every run was left out, so there is nothing to plot")
	}
	canvas := vgimg.NewWith(vgimg.UseWH(plotWidth, plotHeight), vgimg.UseDPI(144))
	page := draw.New(canvas)
	r.caption(page)
	body := draw.Crop(page, margin, -margin, footer, -header)
	tiles := draw.Tiles{Rows: 1, Cols: len(r.scenes), PadX: margin}
	for i, scene := range r.scenes {
		p, err := r.panel(scene, min(least, 1000.0/tickRate)/1.6, most*1.8)
		if err != nil {
			return err
		}
		tile := tiles.At(body, i, 0)
		p.Draw(tile)
		area := p.DataCanvas(tile)
		page.FillText(lettering(14, ink), vg.Point{X: area.Min.X, Y: area.Max.Y + 6}, scene)
	}
	return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(w, paletted(canvas.Image()))
}

func (r results) caption(page draw.Canvas) {
	page.FillText(lettering(19, ink), vg.Point{X: margin, Y: plotHeight - 32}, "Tick time against crowd size")
	page.FillText(lettering(11.5, muted), vg.Point{X: margin, Y: plotHeight - 50}, "Lower is faster. Both axes are logarithmic.")
	page.FillText(lettering(10, muted), vg.Point{X: margin, Y: 12},
		r.method()+". A line that ends early has met the time budget or the library's limit.")
	at, style := vg.Point{X: plotWidth - margin, Y: plotHeight - 30}, lettering(13, ink)
	style.YAlign = text.YCenter
	for i := len(r.engines) - 1; i >= 0; i-- {
		at.X -= style.Width(r.engines[i].name)
		page.FillText(style, at.Add(vg.Point{Y: 1.5}), r.engines[i].name)
		page.StrokeLine2(stroke(i), at.X-32, at.Y, at.X-6, at.Y)
		page.DrawGlyph(marks[i], at.Sub(vg.Point{X: 19}))
		at.X -= 52
	}
}

func (r results) panel(scene string, bottom, top float64) (*plot.Plot, error) {
	left, right := float64(r.sizes[0])/1.4, float64(r.sizes[len(r.sizes)-1])*1.4
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = "units", "milliseconds a tick"
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Scale, axis.Tick.Marker, axis.Padding = plot.LogScale{}, plot.TickerFunc(decades), 0
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Label.Padding = muted, muted, 4, 4
		for _, label := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
			label.Font, label.Color = lettering(11, muted).Font, muted
		}
	}
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = faint, faint
	p.Add(grid, realTime{})

	for i := len(r.engines) - 1; i >= 0; i-- {
		var points plotter.XYs
		for _, h := range r.heats {
			if s := h.scores[i]; h.scene == scene && s.leftOut == "" {
				points = append(points, plotter.XY{X: float64(h.units), Y: r.tickMS(s)})
			}
		}
		if points == nil {
			continue
		}
		line, dots, err := plotter.NewLinePoints(points)
		if err != nil {
			return nil, err
		}
		line.LineStyle, dots.GlyphStyle = stroke(i), marks[i]
		p.Add(line, dots)
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = left, right, bottom, top
	return p, nil
}

// realTime draws the line above which an engine falls behind the clock.
type realTime struct{}

func (realTime) Plot(c draw.Canvas, p *plot.Plot) {
	y := c.Y(p.Y.Norm(1000.0 / tickRate))
	c.StrokeLine2(draw.LineStyle{Color: muted, Width: 0.75, Dashes: []vg.Length{4, 3}}, c.Min.X, y, c.Max.X, y)
	c.FillText(lettering(10, muted), vg.Point{X: c.Min.X + 5, Y: y + 2}, strconv.Itoa(tickRate)+" ticks a second")
}

// decades labels the powers of ten, and marks their multiples.
func decades(low, high float64) (ticks []plot.Tick) {
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for multiple := 1.0; multiple < 10; multiple++ {
			tick := plot.Tick{Value: multiple * math.Pow10(power)}
			if multiple == 1 && power < 0 {
				tick.Label = strconv.FormatFloat(tick.Value, 'f', -power, 64)
			} else if multiple == 1 {
				tick.Label = thousands(int(tick.Value))
			}
			if low <= tick.Value && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

func stroke(engine int) draw.LineStyle {
	if engine == 0 {
		return draw.LineStyle{Color: marks[0].Color, Width: 2.5}
	}
	return draw.LineStyle{Color: marks[engine].Color, Width: 1.5}
}

func lettering(size vg.Length, c color.Color) text.Style {
	return text.Style{Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

// paletted keeps the file small: every pixel is near to one of a few inks, thinned with white.
func paletted(picture image.Image) *image.Paletted {
	const shades = 10
	inks, palette := []color.Color{ink, muted}, color.Palette{color.White, faint}
	for _, mark := range marks {
		inks = append(inks, mark.Color)
	}
	for _, c := range inks {
		r, g, b, _ := c.RGBA()
		for shade := uint32(1); shade <= shades; shade++ {
			thin := func(v uint32) uint8 { return uint8((0xffff - (0xffff-v)*shade/shades) >> 8) }
			palette = append(palette, color.RGBA{thin(r), thin(g), thin(b), 0xff})
		}
	}
	small := image.NewPaletted(picture.Bounds(), palette)
	imagedraw.Draw(small, small.Rect, picture, image.Point{}, imagedraw.Src)
	return small
}
