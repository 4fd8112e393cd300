package overlay

import (
	"image/color"
	"math"

	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/render/internal/legend"
	"github.com/throng-sim/throng/sim"
)

var east = sim.Vec{X: 1}

// arrow draws an arrow whose head grows with its length, up to a limit.
func arrow(c canvas.Canvas, from, tip canvas.Point, width float64, shade color.NRGBA) {
	back := sim.Vec{X: from.X - tip.X, Y: from.Y - tip.Y}
	length := math.Hypot(back.X, back.Y)
	if length < 1 {
		return
	}
	c.Line(from, tip, width, shade)
	head := min(0.32, 7*math.Sqrt(width)/length)
	for _, side := range [...]float64{-0.65, 0.65} {
		c.Line(tip, moved(tip, sim.Vec{X: back.X - side*back.Y, Y: back.Y + side*back.X}, head), width, shade)
	}
}

func cross(c canvas.Canvas, at canvas.Point, reach, width float64, shade color.NRGBA) {
	for _, arm := range [...]sim.Vec{{X: 1, Y: 1}, {X: 1, Y: -1}} {
		c.Line(moved(at, arm, -reach), moved(at, arm, reach), width, shade)
	}
}

func discMark(c canvas.Canvas, at canvas.Point, scale float64, shade color.NRGBA) {
	canvas.Circle(c, at, 4.5*scale, 0, shade)
}

func ringMark(c canvas.Canvas, at canvas.Point, scale float64, shade color.NRGBA) {
	canvas.Circle(c, at, 5*scale, 1.5*scale, shade)
}

func crossMark(c canvas.Canvas, at canvas.Point, scale float64, shade color.NRGBA) {
	cross(c, at, 3.5*scale, 1.5*scale, shade)
}

func goalMark(c canvas.Canvas, at canvas.Point, scale float64, shade color.NRGBA) {
	canvas.Circle(c, at, 7*scale, 1.5*scale, shade)
	canvas.Circle(c, at, 2.5*scale, 0, shade)
}

func boxMark(outline float64) legend.Mark {
	return func(c canvas.Canvas, at canvas.Point, scale float64, shade color.NRGBA) {
		c.Box(canvas.Rect{X: at.X, Y: at.Y}.Inset(-6*scale, -5*scale).Snap(), 0, outline*scale, shade)
	}
}

func lineMark(width float64) legend.Mark {
	return func(c canvas.Canvas, at canvas.Point, scale float64, shade color.NRGBA) {
		c.Line(moved(at, east, -6*scale), moved(at, east, 6*scale), width*scale, shade)
	}
}

func arrowMark(width float64) legend.Mark {
	return func(c canvas.Canvas, at canvas.Point, scale float64, shade color.NRGBA) {
		arrow(c, moved(at, east, -6*scale), moved(at, east, 7*scale), width*scale, shade)
	}
}
