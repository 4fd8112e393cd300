package ui

import (
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng/render/canvas"
)

type blank struct{ canvas.Canvas }

func (blank) Clip(canvas.Rect)                                  {}
func (blank) Box(canvas.Rect, float64, float64, color.NRGBA)    {}
func (blank) Picture(*canvas.Picture, canvas.Rect, color.NRGBA) {}

// play draws a frame for each state of the mouse, at two pixels to a point.
func play(draw func(*Context), mice ...Mouse) {
	var u Context
	for _, m := range mice {
		u.Begin(blank{}, canvas.Rect{W: 800, H: 600}, 2, m, time.Time{})
		u.Surface(u.Screen())
		draw(&u)
		u.End()
	}
}

func TestAClickIsAPressAndAReleaseOnAnUncoveredButton(t *testing.T) {
	on, off := canvas.Point{X: 150, Y: 30}, canvas.Point{X: 250, Y: 30}
	press := func(at canvas.Point) Mouse { return Mouse{At: at, Down: true, Pressed: true} }
	for name, c := range map[string]struct {
		mice    []Mouse
		covered bool
		want    int
	}{
		"slow":         {[]Mouse{{}, press(on), {At: on, Down: true}, {At: on, Released: true}, {At: on}}, false, 1},
		"in one frame": {[]Mouse{{}, {At: on, Down: true, Pressed: true, Released: true}, {At: on}}, false, 1},
		"slid off":     {[]Mouse{{}, press(on), {At: off, Released: true}}, false, 0},
		"slid on":      {[]Mouse{{}, press(off), {At: on, Released: true}}, false, 0},
		"covered":      {[]Mouse{{}, press(on), {At: on, Released: true}}, true, 0},
	} {
		clicks := 0
		play(func(u *Context) {
			if u.Button(canvas.Rect{W: 100, H: 30}, Button{Label: "Go"}) {
				clicks++
			}
			if c.covered {
				u.Modal(50, 50)
			}
		}, c.mice...)
		if clicks != c.want {
			t.Errorf("%s: %d clicks, want %d", name, clicks, c.want)
		}
	}
}

func TestScrollStopsAtTheEndOfItsContent(t *testing.T) {
	var offset, top float64
	play(func(u *Context) {
		u.Scroll("list", canvas.Rect{W: 100, H: 100}, 250, &offset, func(r canvas.Rect) { top = r.Y })
	}, Mouse{}, Mouse{Wheel: -20})
	if top != -150 {
		t.Errorf("the content starts at %g, want -150", top)
	}
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	text := "cannot open " + strings.Repeat("dossier-été/", 12) + "\r\nline 3: unknown key"
	play(func(u *Context) {
		lines := u.Wrap(text, 120, Body)
		for _, line := range lines {
			if u.Width(line, Body) > 120 {
				t.Errorf("%q is too long", line)
			}
		}
		if strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.Join(strings.Fields(text), "") || lines[0] != "cannot open" {
			t.Errorf("got %q", lines)
		}
	}, Mouse{})
}
