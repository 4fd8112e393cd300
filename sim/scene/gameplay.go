package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene/internal/document"
)

// This file reads what the gameplay kernel is told: the manifest, traits, and who has them.

func (r *reader) readManifest(root document.Value) {
	for v := range root.Get("modules").Items() {
		r.scene.Modules = append(r.scene.Modules, v.Text())
		cell, _ := sim.NewMap(1, 1) // This size is always valid.
		if _, err := sim.New(sim.Config{Map: cell, Modules: r.scene.Modules, Threads: 1}); err != nil {
			v.Fail("%w", err)
		}
	}
	if player := root.Get("player"); player.Present() {
		r.scene.Player = new(player.Whole(0, math.MaxUint8))
	}
}

// Uses reports whether a module is in the scene's manifest.
func (s *Scene) Uses(module string) bool {
	return slices.ContainsFunc(s.Modules, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "@")
		return strings.EqualFold(strings.TrimSpace(name), module)
	})
}

// checkLate refuses a group whose ids a module could take before it appears, for its orders would go to strangers.
func (s *Scene) checkLate(g Group) error {
	if g.lastTick() == 0 {
		return nil
	}
	for _, m := range sim.DescribeModules() {
		if m.Spawns && s.Uses(m.Name) {
			return fmt.Errorf("the group %.60q cannot appear after tick 0, for the module %s adds units that would take its ids; "+
				"have a script spawn it", g.Name, m.Name)
		}
	}
	return nil
}

func (r *reader) readTraits(traits document.Value) {
	r.traits = map[string]bool{}
	for name, table := range traits.Entries() {
		table.Allow("add", "times")
		r.check(table, sim.DefineTrait{Name: name})
		one := func(value map[string]float64) sim.Command { return sim.DefineTrait{Name: name, Add: value} }
		trait := sim.DefineTrait{Name: name, Add: r.readHooks(table.Get("add"), one), Times: r.readHooks(table.Get("times"), one)}
		r.scene.Traits, r.traits[name] = append(r.scene.Traits, trait), true
		if table.Err() == nil {
			if err := r.trial.Apply(trait); err != nil {
				table.Fail("%w", err)
			}
		}
	}
}

// readHooks reads numbers by hook. Each is checked in a command of its own, so that a fault has its key.
func (r *reader) readHooks(table document.Value, one func(map[string]float64) sim.Command) (values map[string]float64) {
	for hook, v := range table.Entries() {
		if values == nil {
			values = map[string]float64{}
		}
		if known := r.hookNames(); !slices.Contains(known, hook) {
			v.Fail("unknown hook %.60q (known: %s)", hook, strings.Join(known, ", "))
		}
		values[hook] = v.Number()
		r.check(v, one(map[string]float64{hook: v.Number()}))
	}
	return values
}

// hookNames returns the hooks of the kernel and of every module, in the manifest or not.
func (r *reader) hookNames() []string {
	if r.hooks == nil {
		hooks := r.trialWorld().Hooks()
		for _, m := range sim.DescribeModules() {
			hooks = slices.Concat(hooks, m.Hooks)
		}
		for _, h := range hooks {
			r.hooks = append(r.hooks, h.Name)
		}
		slices.Sort(r.hooks)
		r.hooks = slices.Compact(r.hooks)
	}
	return r.hooks
}

func (r *reader) readTraitNames(list document.Value) (names []string) {
	for v := range list.Items() {
		if lookUp(v, "trait", r.traits); slices.Contains(names, v.Text()) {
			v.Fail("%.60q is listed twice", v.Text())
		}
		names = append(names, v.Text())
	}
	return names
}

func (r *reader) readEquipment(unitType string, table document.Value) {
	stats := r.readHooks(table.Get("stats"), func(value map[string]float64) sim.Command { return sim.Equip{Stats: value} })
	if traits := r.readTraitNames(table.Get("traits")); len(stats)+len(traits) > 0 {
		r.scene.Equipment = append(r.scene.Equipment, sim.Equip{Type: unitType, Stats: stats, Traits: traits})
	}
}

func (r *reader) readTeams(teams document.Value) {
	for key, table := range teams.Entries() {
		team, err := strconv.ParseUint(key, 10, 8)
		if err != nil || strconv.FormatUint(team, 10) != key {
			table.Fail("a team is a number from 0 to %d, as in [teams.2]", math.MaxUint8)
		}
		table.Allow("traits")
		r.scene.Teams = append(r.scene.Teams, sim.EquipTeam{Team: int(team), Traits: r.readTraitNames(table.Get("traits"))})
	}
}

// rehearse makes a world of the scene, for only a module knows which of its commands it takes.
// tables has the source of each directive.
func (r *reader) rehearse(tables []document.Value) {
	if len(tables) == 0 || tables[0].Err() != nil {
		return
	}
	world, err := r.scene.NewWorld(sim.Config{Threads: 1}) // With one thread there is nothing to close.
	if err == nil {
		err = r.scene.checkNames(world)
	}
	if refusal, ok := errors.AsType[*refusal](err); ok && refusal.directive != nil {
		for i := range r.scene.Directives {
			if &r.scene.Directives[i] == refusal.directive {
				blame(tables[i], refusal.cause)
			}
		}
	}
}

// checkNames gives the directives that have a tick ahead of their time, to catch a misspelt type or trait, for which
// they would be dropped in silence. Any other refusal may be due to the time.
func (s *Scene) checkNames(world *sim.World) error {
	for _, c := range s.timeline() {
		if c.directive == nil || c.atLoad {
			continue
		}
		if err := world.Apply(c.command); err != nil && strings.Contains(err.Error(), "unknown ") {
			return &refusal{c, err}
		}
	}
	return nil
}

// blame lays a fault on the key whose value or name the message has, or else on the whole table.
func blame(table document.Value, err error) {
	if table.FailPlaced(err) { // as that of a script within the scene is
		return
	}
	message := err.Error()
	quoted := func(v document.Value) bool { return v.IsString() && strings.Contains(message, strconv.Quote(v.Text())) }
	var byValue, byName document.Value
	for key, v := range table.Entries() {
		if quoted(v) || v.IsList() && slices.ContainsFunc(slices.Collect(v.Items()), quoted) {
			byValue = v
		}
		if strings.HasPrefix(strings.ToLower(strings.TrimPrefix(message, "the "))+" ", key+" ") {
			byName = v
		}
	}
	cmp.Or(byName, byValue, table).Fail("%w", err)
}
