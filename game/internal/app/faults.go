package app

import (
	"slices"

	"github.com/throng-sim/throng/sim"
)

// mostFaults is how many a stage keeps. The first are the ones that matter, for the later often follow from them.
const mostFaults = 32

// fault is something that has gone wrong in a module or a script. It stays on screen, through rewinds and changes of eyes,
// until it is dismissed or the scene is loaded again.
type fault struct {
	title, text string
	dismissed   bool
}

// heedFaults takes note of the faults that are new.
func (s *stage) heedFaults() {
	note := func(title, text string) {
		if len(s.faults) < mostFaults && !slices.ContainsFunc(s.faults, func(f fault) bool { return f.title == title && f.text == text }) {
			s.faults = append(s.faults, fault{title: title, text: text})
		}
	}
	for i := range s.report.Sides {
		side := &s.report.Sides[i]
		for _, m := range side.Play.Modules {
			if m.Off {
				note("The module "+m.Name+" is turned off", m.Fault)
			} else if m.Fault != "" {
				note("The module "+m.Name+" cannot show everything", m.Fault)
			}
		}
		for j := range side.Frame.Marks {
			if m := &side.Frame.Marks[j]; m.Kind == sim.FaultMark {
				note("Fault in the scene", m.Text)
			}
		}
	}
}
