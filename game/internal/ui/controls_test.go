package ui

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng/render/canvas"
)

func (blank) Line(canvas.Point, canvas.Point, float64, color.NRGBA) {}

// form is three fields, one above another, on a page that shows two.
type form struct {
	u       Context
	page    Page
	hidden  bool
	entered []string
}

// frame reports whether the keys were kept from the rest of the window.
func (f *form) frame(m Mouse, k Keyboard) bool {
	f.u.Begin(blank{}, canvas.Rect{W: 800, H: 600}, 1, m, time.Time{})
	defer f.u.End()
	f.u.Type(k)
	f.u.Surface(f.u.Screen())
	f.u.Page("page", canvas.Rect{W: 100, H: 40}, &f.page, func(column *canvas.Rect) {
		for _, id := range []string{"a", "b", "c"} {
			if f.hidden {
				return
			}
			if text, entered := f.u.Field(CutTop(column, 20), Field{ID: id, Text: "123"}); entered {
				f.entered = append(f.entered, id+"="+text)
			}
		}
	})
	return f.u.WantsKeys()
}

// do takes a script: @ and a field's id is a click, a capital starts a key, and the rest is typed.
func (f *form) do(script string) (kept bool) {
	f.frame(Mouse{}, Keyboard{})
	for word := range strings.FieldsSeq(script) {
		switch key, shift := strings.CutPrefix(word, "Shift+"); {
		case word[0] == '@':
			kept = f.frame(Mouse{At: canvas.Point{X: 10, Y: 10 + 20*float64(word[1]-'a')}, Pressed: true, Released: true}, Keyboard{})
		case word[0] >= 'A' && word[0] <= 'Z':
			kept = f.frame(Mouse{}, Keyboard{Keys: []string{key}, Shift: shift})
		default:
			kept = f.frame(Mouse{}, Keyboard{Text: word})
		}
		f.frame(Mouse{}, Keyboard{})
	}
	return kept
}

func TestAFieldHandsInWhatWasTypedOnce(t *testing.T) {
	for script, want := range map[string]string{
		"9 Enter":                                  "",
		"@a 9 Enter Enter":                         "a=9",
		"@a Enter":                                 "",
		"@a 9 Escape @z":                           "",
		"@a 9 @z":                                  "a=9",
		"@a 9 @b 8 @a":                             "a=9 b=8",
		"@a End Backspace é Home Delete Enter":     "a=2é",
		"@a ArrowLeft . Enter":                     "a=12.3",
		"@a @a - Enter":                            "a=-123",
		"@a Backspace Backspace Delete Enter":      "a=",
		"@a 1 Tab 2 Tab 3 Shift+Tab 4 Enter":       "a=1 b=2 c=3 b=4",
		"@a " + strings.Repeat("7", 99) + " Enter": "a=" + strings.Repeat("7", longestEntry),
	} {
		var f form
		if f.do(script); strings.Join(f.entered, " ") != want {
			t.Errorf("%s: got %q, want %q", script, f.entered, want)
		}
	}
}

func TestKeysAreKeptJustWhileAFieldHasTheFocus(t *testing.T) {
	for script, want := range map[string]bool{
		"l": false, "@a l": true, "@a Escape": true, "@a Escape l": false, "@a Enter l": false, "@a @z l": false,
		"@b Shift+Tab l": true, "@b Tab Tab l": false,
	} {
		if got := new(form).do(script); got != want {
			t.Errorf("%s: got %t", script, got)
		}
	}
	var f form
	f.do("@a")
	if f.hidden = true; f.do("l") {
		t.Error("a field that is gone keeps the keys")
	}
}

func TestTabScrollsToItsField(t *testing.T) {
	var f form
	if f.do("@b Tab"); f.page.offset != 20 {
		t.Errorf("the page is at %g, want 20", f.page.offset)
	}
}

func TestASliderGivesRoundValuesInItsRange(t *testing.T) {
	at := func(x float64) canvas.Point { return canvas.Point{X: 2 * (6 + x), Y: 10} } // on a track of 100
	var got []float64
	play(func(u *Context) {
		if value, held := u.Slider(canvas.Rect{W: 112, H: 20}, Slider{ID: "s", Value: 0.5123, Max: 1}); held {
			got = append(got, value)
		}
	}, Mouse{}, Mouse{At: at(49), Down: true, Pressed: true}, Mouse{At: at(49), Released: true}, // the knob, unmoved
		Mouse{At: at(30.2), Down: true, Pressed: true}, Mouse{At: at(-90), Down: true}, Mouse{At: at(300), Released: true}, Mouse{At: at(10)})
	if want := []float64{0.5123, 0.5123, 0.3, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTabsTakeMoreRowsAndCutNoTitle(t *testing.T) {
	titles := strings.Fields("Overview Contacts Incremental Settings Overlays Breaks Unit Attention Gameplay Network")
	play(func(u *Context) {
		rows := u.Rows(titles, 340, 12)
		if len(rows) < 2 || !slices.Equal(slices.Concat(rows...), titles) {
			t.Fatalf("got %q", rows)
		}
		for _, row := range rows {
			for i, cell := range u.Spread(canvas.Rect{W: 340}, row, 0) {
				if cell.W < u.Width(row[i], Body) {
					t.Errorf("%s has only %g", row[i], cell.W)
				}
			}
		}
	}, Mouse{})
}

type strokes struct {
	blank
	ends []canvas.Point
}

func (s *strokes) Line(from, to canvas.Point, _ float64, _ color.NRGBA) {
	s.ends = append(s.ends, from, to)
}

func TestAGraphKeepsASpikeAmongMoreValuesThanPixels(t *testing.T) {
	values := make([]float64, 5000)
	values[1234], values[4000] = 7, math.NaN()
	var u Context
	var c strokes
	r := canvas.Rect{W: 100, H: 50}
	u.Begin(&c, r, 1, Mouse{}, time.Time{})
	u.Graph(r, Graph{Series: []Series{{Values: values}}})
	if len(c.ends) > 100 || !slices.ContainsFunc(c.ends, func(p canvas.Point) bool { return p.Y == 2 }) ||
		slices.ContainsFunc(c.ends, func(p canvas.Point) bool { return !r.Contains(p) }) {
		t.Errorf("got %v", c.ends)
	}
}
