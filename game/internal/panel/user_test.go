package panel

import (
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng/game/internal/ui"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// reader is a canvas that reads back the letters that are drawn on it. Spaces leave no mark, so it knows none.
type reader struct {
	letters map[*canvas.Picture]rune
	lesson  rune // the letter that it is being taught
	clip    canvas.Rect
	text    []rune
	places  []canvas.Point
}

func newReader() *reader {
	r := &reader{letters: map[*canvas.Picture]rune{}}
	for _, font := range []canvas.Font{{Size: 12}, {Size: 13}, {Size: 13, Bold: true}} {
		for _, r.lesson = range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:;'\"%<>()-_=+–×²…" {
			font.Draw(r, string(r.lesson), canvas.Point{}, color.NRGBA{})
		}
	}
	r.lesson = 0
	return r
}

func (r *reader) Clip(to canvas.Rect)                                 { r.clip = to }
func (*reader) Box(canvas.Rect, float64, float64, color.NRGBA)        {}
func (*reader) Line(canvas.Point, canvas.Point, float64, color.NRGBA) {}

func (r *reader) Picture(p *canvas.Picture, over canvas.Rect, _ color.NRGBA) {
	if r.lesson != 0 {
		r.letters[p] = r.lesson
	} else if r.clip.Contains(over.Centre()) {
		r.text, r.places = append(r.text, r.letters[p]), append(r.places, over.Centre())
	}
}

// user works the panel by what is written on it, and plays the window's part in carrying out commands.
type user struct {
	t      *testing.T
	model  Model
	panel  Panel
	ui     ui.Context
	screen *reader
	height float64
	now    time.Time
	at     canvas.Point

	commands []sim.Command
	last     Actions // of the last click
}

// The middles of the parts of a number's row, in a panel at the left of the screen.
const sliderStart, sliderEnd, fieldX, resetX = 131, 263, 305, 356

var soldier = sim.UnitType{Name: "soldier", Radius: 0.4, Speed: 4}

// newUser opens a tab on a screen that is tall enough for all of it.
func newUser(t *testing.T, tab string) *user {
	scene := Tuning{Types: []sim.UnitType{soldier}}.With(sim.Set{Name: "solver.iterations", Value: "6"})
	u := &user{t: t, model: Model{Current: scene, Scene: scene}, screen: newReader(), height: 8000, now: time.Unix(1, 0)}
	u.rest()
	if u.click(u.find(tab)); tab == "Settings" {
		u.click(u.find("Open all"))
	}
	return u
}

func (u *user) frame(mouse ui.Mouse, keys ui.Keyboard) Actions {
	mouse.At, u.now = u.at, u.now.Add(time.Second/60)
	u.screen.text, u.screen.places = nil, nil
	u.ui.Begin(u.screen, canvas.Rect{W: 1280, H: u.height}, 1, mouse, u.now)
	u.ui.Type(keys)
	actions := u.panel.Draw(&u.ui, canvas.Rect{W: Width, H: u.height}, &u.model)
	u.ui.End()
	for _, c := range actions.Commands {
		u.commands, u.model.Current = append(u.commands, c), u.model.Current.With(c)
	}
	return actions
}

func (u *user) rest() { u.frame(ui.Mouse{}, ui.Keyboard{}) }

func (u *user) click(at canvas.Point) Actions {
	u.at = at
	u.frame(ui.Mouse{Down: true, Pressed: true}, ui.Keyboard{})
	u.last = u.frame(ui.Mouse{Released: true}, ui.Keyboard{})
	u.rest()
	return u.last
}

// enter types a value into the field of a row, and ends with a key.
func (u *user) enter(label, text, key string) Actions {
	u.click(u.beside(label, fieldX))
	actions := u.frame(ui.Mouse{}, ui.Keyboard{Text: text, Keys: []string{key}})
	u.rest()
	return actions
}

func (u *user) index(text string) int {
	before, _, found := strings.Cut(string(u.screen.text), strings.ReplaceAll(text, " ", ""))
	if !found {
		return -1
	}
	return len([]rune(before))
}

func (u *user) sees(text string) bool { return u.index(text) >= 0 }

// find returns where a text begins, and ends the test if it is not on the screen.
func (u *user) find(text string) canvas.Point {
	u.t.Helper()
	if !u.sees(text) {
		u.t.Fatalf("%q is not on the screen, which reads %s", text, string(u.screen.text))
	}
	return u.screen.places[u.index(text)]
}

func (u *user) beside(label string, x float64) canvas.Point {
	u.t.Helper()
	return canvas.Point{X: x, Y: u.find(label).Y}
}
