package soft_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/render/soft"
)

func paint(draw func(canvas.Canvas)) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, 100, 100))
	draw(soft.New(pixels))
	return pixels
}

func TestShapesCoverTheirAreas(t *testing.T) {
	white, middle := canvas.Untinted, canvas.Point{X: 50.3, Y: 49.8}
	for name, c := range map[string]struct {
		draw func(canvas.Canvas)
		area float64
	}{
		"box":     {func(c canvas.Canvas) { c.Box(canvas.Rect{X: 5, Y: 5, W: 20, H: 10}, 0, 0, white) }, 200},
		"outline": {func(c canvas.Canvas) { c.Box(canvas.Rect{X: 5, Y: 5, W: 20, H: 10}, 0, 2, white) }, 200 - 16*6},
		"disc":    {func(c canvas.Canvas) { canvas.Circle(c, middle, 20, 0, white) }, 400 * math.Pi},
		"ring":    {func(c canvas.Canvas) { canvas.Circle(c, middle, 20, 3, white) }, (400 - 289) * math.Pi},
		"line":    {func(c canvas.Canvas) { c.Line(canvas.Point{X: 70, Y: 10}, canvas.Point{X: 10, Y: 90}, 4, white) }, 400 + 4*math.Pi},
		"endless": {func(c canvas.Canvas) { c.Line(canvas.Point{X: -1e9, Y: 50}, canvas.Point{X: 1e9, Y: 50}, 2, white) }, 200},
		"no size": {func(c canvas.Canvas) { canvas.Circle(c, middle, math.NaN(), 0, white) }, 0},
		"clipped": {func(c canvas.Canvas) {
			c.Clip(canvas.Rect{X: -10, Y: 90, W: 20, H: 50})
			canvas.Circle(c, middle, 500, 0, white)
		}, 100},
	} {
		pixels, area := paint(c.draw), 0.0
		for i := 3; i < len(pixels.Pix); i += 4 {
			area += float64(pixels.Pix[i]) / 255
		}
		if math.Abs(area-c.area) > 0.005*c.area {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, area, c.area)
		}
	}
}

func TestAPictureIsStretchedTintedAndBlended(t *testing.T) {
	var p canvas.Picture
	p.Repaint(2, 1).Set(1, 0, color.White)
	pixels := paint(func(c canvas.Canvas) {
		c.Box(canvas.Rect{W: 100, H: 100}, 0, 0, color.NRGBA{0, 0, 200, 255})
		c.Picture(&p, canvas.Rect{X: -20, W: 100, H: 10}, color.NRGBA{255, 0, 0, 51})
	})
	blue, mixed := color.RGBA{0, 0, 200, 255}, color.RGBA{51, 0, 160, 255}
	for x, want := range map[int]color.RGBA{29: blue, 30: mixed, 79: mixed, 80: blue} {
		if got := pixels.RGBAAt(x, 9); got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}
