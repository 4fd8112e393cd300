package render

import (
	"slices"

	"github.com/throng-sim/throng/render/internal/overlay"
)

// Overlay describes a diagnostic that can be drawn on the map.
type Overlay struct {
	Name  string // for Capturer.Overlays and the command line
	Title string
	Help  string
	Key   string // suggested, by Ebitengine's name
	Group string // a heading for menus
}

// Overlays lists every overlay, in the order of a menu.
func Overlays() []Overlay {
	list := make([]Overlay, len(overlay.Table))
	for i, o := range overlay.Table {
		list[i] = Overlay{o.Name, o.Title, o.Help, o.Key, o.Group}
	}
	return list
}

// ToggleOverlay returns a new list of names, with one turned on or off. Only one overlay can colour the
// whole map, so turning on such a one turns off another.
func ToggleOverlay(names []string, name string) []string {
	if i := slices.Index(names, name); i >= 0 {
		return slices.Delete(slices.Clone(names), i, i+1)
	}
	hidden := func(other string) bool { return overlay.Washes(name) && overlay.Washes(other) }
	return append(slices.DeleteFunc(slices.Clone(names), hidden), name)
}
