// Package input holds the mouse and the keyboard as plain data, and the one table that gives them their meaning.
package input

import (
	"slices"

	"github.com/throng-sim/throng/render/canvas"
)

// State is the mouse and the keyboard in one frame.
type State struct {
	Cursor              canvas.Point // in pixels
	Wheel               float64      // notches, positive away from the user
	Left, Middle, Right Button
	Shift, Control      bool     // Control is also the Command key of a Mac
	Held, Pressed       []string // keys, by Ebitengine's names
	Repeated            []string // held keys whose time to repeat has come
	Text                string   // the characters that were typed
}

// Button is a mouse button. A quick click is both Pressed and Released in one frame.
type Button struct{ Down, Pressed, Released bool }

// Triggered reports whether a key of an action has just gone down.
func (s *State) Triggered(a Action) bool {
	return s.matches(a, s.Pressed) || Bindings[a].Repeats && s.matches(a, s.Repeated)
}

// Holds reports whether a key of an action is down.
func (s *State) Holds(a Action) bool { return s.matches(a, s.Held) || s.matches(a, s.Pressed) }

func (s *State) matches(a Action, keys []string) bool {
	b := &Bindings[a]
	return b.Control == s.Control && (!b.Control || b.Shift == s.Shift) && slices.ContainsFunc(b.Keys, func(key string) bool { return slices.Contains(keys, key) })
}
