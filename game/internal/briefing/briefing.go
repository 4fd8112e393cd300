// Package briefing gathers what the window shows of a world's gameplay: its modules and their cost, its events, its teams,
// and what the selected units can do. A Scout only reads the world, on the goroutine that steps it, and through a team's
// eyes tells no more than that team may know. What it hands out never changes.
package briefing

import (
	"slices"
	"sync"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/modules"
)

// Briefing is the gameplay of a world at one moment.
type Briefing struct {
	Modules []Module
	Eyes    *int // the team through whose eyes it was made; nil sees everything
	Fogged  bool // and those eyes do not see the whole map
	Teams   []Team
	Squad   Squad
	Shop    Shop // the zero value without an economy

	Events []Line // the oldest first; nil unless details are wanted
	Hooks  *Hooks // nil unless details are wanted, and there is a unit to tell of
}

// Module is an entry of the manifest.
type Module struct {
	sim.ModuleStatus
	Help string
	Cost Cost
}

// Team is one that has had units.
type Team struct {
	Number int
	Foes   []int
}

// Has reports whether a module is in the manifest.
func (b *Briefing) Has(module string) bool {
	return slices.ContainsFunc(b.Modules, func(m Module) bool { return m.Name == module })
}

// Runs reports whether a module is in the manifest, and on.
func (b *Briefing) Runs(module string) bool {
	return slices.ContainsFunc(b.Modules, func(m Module) bool { return m.Name == module && !m.Off })
}

// Hostile reports whether two teams fight.
func (b *Briefing) Hostile(team, other int) bool {
	return slices.ContainsFunc(b.Teams, func(t Team) bool { return t.Number == team && slices.Contains(t.Foes, other) })
}

// AllSettings is sim.DescribeSettings, asked once, and only after the modules have registered. Its slice must not be changed.
var AllSettings = sync.OnceValue(sim.DescribeSettings)

// Settings describes the settings that bear on the world: the kernel's, and those of the modules that are on.
func (b *Briefing) Settings() []sim.SettingInfo {
	return slices.DeleteFunc(slices.Clone(AllSettings()), func(s sim.SettingInfo) bool { return s.Module != "" && !b.Runs(s.Module) })
}

// Wish is what a briefing is to be about.
type Wish struct {
	Eyes     *int
	Selected []sim.ID
	Details  bool // costs, events and hooks
	Unit     sim.ID
}

// Scout watches one world. The zero value is ready.
type Scout struct {
	Remote *Remote // nil unless the world is a mirror of a server's

	wish   Wish
	meter  meter
	stream stream
	census census

	lastSelected *int // a team
}

// Remote is what a server has told of its world, beyond what the mirror holds.
type Remote struct {
	Sight *sim.Sight // nil for no fog
	Marks []sim.Mark
}

// Hear is Note for a mirror, whose events come from the server, with the server's tick.
func (s *Scout) Hear(v sim.View, events []sim.Event, tick int) { s.stream.hear(v, events, tick) }

// sight returns what a team sees, or nil if that is everything.
func (s *Scout) sight(v sim.View, team int) *sim.Sight {
	if s.Remote != nil {
		return s.Remote.Sight
	}
	if sight, limited := v.Team(team).Sight(); limited {
		return &sight
	}
	return nil
}

// Want says what briefings are to be about. With other eyes the events start afresh.
func (s *Scout) Want(w Wish) {
	if !SameEyes(w.Eyes, s.wish.Eyes) {
		s.stream = stream{}
	}
	if !w.Details {
		s.meter = meter{}
	}
	s.wish = w
}

// SameEyes reports whether two pairs of eyes are one team's, or both see everything.
func SameEyes(a, b *int) bool { return a == b || a != nil && b != nil && *a == *b }

// Probe returns the probe that times the modules, or nil if that is not wanted.
func (s *Scout) Probe() sim.Probe {
	if !s.wish.Details {
		return nil
	}
	return &s.meter
}

// Note takes in the last step. A world without modules pays nothing for it until someone looks.
func (s *Scout) Note(v sim.View) {
	if s.wish.Details || len(v.Modules()) > 0 {
		s.stream.note(v, s.wish.Eyes)
	}
}

// Rewind forgets what happened after the tick at which a world now is.
func (s *Scout) Rewind(v sim.View) {
	s.stream.rewind(v.Tick())
	s.census.rewind(v)
}

// Fork returns a scout with the same past, for a second world in the same state.
func (s *Scout) Fork() Scout { return Scout{wish: s.wish, stream: s.stream.clone()} }

// Brief returns the gameplay as it is now.
func (s *Scout) Brief(v sim.View) Briefing {
	b := Briefing{Eyes: s.wish.Eyes, Fogged: s.wish.Eyes != nil && s.sight(v, *s.wish.Eyes) != nil}
	infos := sim.DescribeModules()
	for _, status := range v.Modules() {
		info := infos[slices.IndexFunc(infos, func(i sim.ModuleInfo) bool { return i.Name == status.Name })]
		b.Modules = append(b.Modules, Module{status, info.Help, s.meter.cost(status.Name)})
	}
	if len(b.Modules) > 0 || b.Eyes != nil {
		b.Teams, b.Squad = s.teams(v), squadOf(v, Own(v, b.Eyes, s.wish.Selected))
	}
	if b.Runs(Economy) {
		team := s.buyer(&b)
		b.Shop = shopOf(v, team, s.funds(v, team), s.sight(v, team))
	}
	if s.wish.Details {
		b.Events, b.Hooks = s.stream.lines(), hooksOf(v, b.Eyes, s.wish.Unit)
	}
	return b
}

func (s *Scout) teams(v sim.View) (teams []Team) {
	if s.Remote != nil {
		s.census.recount(v)
	}
	numbers := s.census.teams(v, s.wish.Eyes)
	for _, number := range numbers {
		friendly := func(other int) bool { return !modules.Hostile.Ask(v, modules.Teams{A: number, B: other}) }
		teams = append(teams, Team{number, slices.DeleteFunc(slices.Clone(numbers), friendly)})
	}
	return teams
}
