package sim

import (
	"fmt"
	"slices"

	"github.com/throng-sim/throng/sim/internal/traits"
)

// Hook is a number that every unit has, and that types, traits and modules may change.
type Hook struct {
	Name              string
	Default, Min, Max float64
	Help              string
}

// The names of the kernel's own hooks.
const (
	SpeedHook  = "speed"
	DamageHook = "damage"
	SightHook  = "sight"
)

var kernelHooks = []Hook{
	{SpeedHook, 0, 0, maxSpeed, "Cells a second. It starts from the speed of the unit's type."},
	{DamageHook, 10, 0, 1e9, "Health that one blow takes. A unit with none does not fight."},
	{SightHook, 10, 0, 128, "Cells that the unit sees."},
}

// findHook looks among the hooks of all registered modules, so that a scene stays valid when it leaves one out.
func findHook(name string) (Hook, bool) {
	hooks := slices.Clone(kernelHooks)
	for _, r := range registry {
		hooks = append(hooks, r.Hooks...)
	}
	if i := slices.IndexFunc(hooks, func(h Hook) bool { return h.Name == name }); i >= 0 {
		return hooks[i], true
	}
	return Hook{}, false
}

// hookCache holds what follows from the manifest, the types and the traits.
type hookCache struct {
	list   []Hook
	index  map[string]int
	usual  map[breed][]float64 // by hook
	held   []traits.Held
	values []traits.Value
}

// breed is the units of one type and team. They share their values, except where one has effects or modifiers.
type breed struct {
	unitType uint16
	team     uint8
}

func (w *World) listHooks() {
	c := hookCache{list: slices.Clone(kernelHooks), index: map[string]int{}, usual: map[breed][]float64{}}
	for _, k := range w.play.modules {
		for _, h := range k.module.Hooks {
			if !slices.Contains(c.list, h) {
				c.list = append(c.list, h)
			}
		}
	}
	for i, h := range c.list {
		c.index[h.Name] = i
	}
	w.play.hooks = c
}

// Hooks returns the hooks of the kernel and of the world's modules.
func (v View) Hooks() []Hook { return slices.Clone(v.w.play.hooks.list) }

// Value returns the value of a hook for a unit, or 0 if the world has no such unit or hook. It only looks it up.
func (v View) Value(id ID, hook string) float64 {
	row, ok := v.w.units.Row(int32(id))
	index, known := v.w.play.hooks.index[hook]
	if !ok || !known {
		return 0
	}
	for _, own := range v.w.play.traits.Values[int32(id)] {
		if own.Hook == hook {
			return own.Value
		}
	}
	return v.w.usual(v.w.breedOf(row))[index]
}

// TypeValue returns the value of a hook for a team's units of a type, before effects and modules change it,
// or 0 if the world has no such type or hook. There need not be such a unit.
func (v View) TypeValue(unitType string, team int, hook string) float64 {
	t := v.w.typeIndex(unitType)
	index, known := v.w.play.hooks.index[hook]
	if t < 0 || !known || team != int(uint8(team)) {
		return 0
	}
	return v.w.usual(breed{uint16(t), uint8(team)})[index]
}

type modifier struct {
	hook   string
	modify func(u Unit, value float64) float64
}

// Modify has a function change a hook's value, after the traits. It is called when a unit appears or its traits
// change, and not in every tick; so if anything else that it reads changes, call Reconsider. It can change nothing.
func (k *Kernel) Modify(hook string, modify func(u Unit, value float64) float64) {
	k.modifiers = append(k.modifiers, modifier{hook, modify})
}

// Reconsider works out a unit's hooks again.
func (k *Kernel) Reconsider(id ID) {
	k.mayChange()
	if row, ok := k.w.units.Row(int32(id)); ok && k.w.evaluate(row) {
		k.w.announce(UnitChanged, row, Owner)
	}
}

func (w *World) breedOf(row int) breed {
	return breed{w.units.Traits[row].Type, w.units.Traits[row].Team}
}

func (w *World) usual(b breed) []float64 {
	c := &w.play.hooks
	values, ok := c.usual[b]
	if !ok {
		held := w.play.traits.AppendHeld(nil, w.types[b.unitType].Name, int(b.team), int32(NoUnit))
		for _, h := range c.list {
			base, _ := w.base(b, h)
			values = append(values, h.confine(w.play.traits.Apply(h.Name, base, held, nil)))
		}
		c.usual[b] = values
	}
	return values
}

// base returns the value from which a hook starts, and whether the unit's type has set it.
func (w *World) base(b breed, h Hook) (float64, bool) {
	t := &w.types[b.unitType]
	if h.Name == SpeedHook {
		return t.Speed, true
	}
	if stat, ok := w.play.traits.Types[t.Name].Stats[h.Name]; ok {
		return stat, true
	}
	return h.Default, false
}

func (h Hook) confine(value float64) float64 {
	if value > h.Min {
		return min(value, h.Max)
	}
	return h.Min // for a NaN too
}

// evaluate works out a unit's hooks and keeps those in which it differs from its breed. It reports whether they changed.
func (w *World) evaluate(row int) bool {
	p, c, id := &w.play, &w.play.hooks, w.units.ID[row]
	if len(p.modules) == 0 && p.traits.Unused() {
		return false
	}
	c.values = c.values[:0]
	if len(p.traits.Effects[id]) > 0 || slices.ContainsFunc(p.modules, func(k *Kernel) bool { return len(k.modifiers) > 0 }) {
		c.held = w.appendHeld(c.held[:0], row)
		for i, usual := range w.usual(w.breedOf(row)) {
			h := c.list[i]
			base, _ := w.base(w.breedOf(row), h)
			if value := h.confine(w.modify(row, h.Name, p.traits.Apply(h.Name, base, c.held, nil), nil)); value != usual {
				c.values = append(c.values, traits.Value{Hook: h.Name, Value: value})
			}
		}
	}
	changed := !slices.Equal(c.values, p.traits.Values[id])
	if len(c.values) == 0 {
		delete(p.traits.Values, id)
	} else if changed {
		p.traits.Values[id] = slices.Clone(c.values)
	}
	speed := w.Value(ID(id), SpeedHook)
	if w.types[w.units.Traits[row].Type].Speed > 0 {
		const crawl = 0.001 // cells a second; a unit with no speed at all would give up its order
		speed = max(speed, crawl)
	}
	w.routes.SetSpeed(row, float32(speed))
	return changed
}

func (w *World) appendHeld(held []traits.Held, row int) []traits.Held {
	t := w.units.Traits[row]
	return w.play.traits.AppendHeld(held, w.types[t.Type].Name, int(t.Team), w.units.ID[row])
}

// modify passes a value through the modules' modifiers. With steps, it only explains.
func (w *World) modify(row int, hook string, value float64, steps *[]HookStep) float64 {
	for _, k := range w.play.modules {
		for _, m := range k.modifiers {
			if m.hook != hook {
				continue
			}
			before, wasLooking := value, w.play.looking
			if !k.look(func() { value = m.modify(w.unitAt(row), value) }) && steps == nil && !wasLooking {
				k.turnOff(k.complaint)
			}
			if steps != nil && value != before {
				*steps = append(*steps, HookStep{"module " + k.module.Name, value})
			}
		}
	}
	return value
}

// evaluateAll is for when a type, a trait or a team has changed.
func (w *World) evaluateAll() {
	clear(w.play.hooks.usual)
	if len(w.play.modules) == 0 && w.play.traits.Unused() {
		return
	}
	for id := range w.units.NextID() {
		if row, ok := w.units.Row(id); ok {
			w.evaluate(row)
			w.announce(UnitChanged, row, Owner)
		}
	}
}

// HookStep is a step on the way to a hook's value.
type HookStep struct {
	Cause string
	Value float64 // after it
}

// Explain returns how a hook reaches its value for a unit, or nil if the world has no such unit or hook.
func (v View) Explain(id ID, hook string) []HookStep {
	w := v.w
	row, ok := w.units.Row(int32(id))
	index, known := w.play.hooks.index[hook]
	if !ok || !known {
		return nil
	}
	h := w.play.hooks.list[index]
	base, typed := w.base(w.breedOf(row), h)
	steps := []HookStep{{"default", base}}
	if typed {
		steps[0].Cause = "type " + w.types[w.units.Traits[row].Type].Name
	}
	value := w.play.traits.Apply(hook, base, w.appendHeld(nil, row), func(held traits.Held, sign string, by, value float64) {
		origin := [...]string{traits.FromType: "of its type", traits.FromTeam: "of its team", traits.FromEffect: "granted"}[held.Origin]
		if held.Until != 0 {
			origin = fmt.Sprintf("%.1f s left", float64(held.Until-w.tick)/float64(w.settings.TickRate))
		}
		steps = append(steps, HookStep{fmt.Sprintf("%s %s %g (%s)", held.Trait, sign, by, origin), value})
	})
	if value = w.modify(row, hook, value, &steps); h.confine(value) != value {
		steps = append(steps, HookStep{"limit", h.confine(value)})
	}
	if kept := v.Value(id, hook); kept != h.confine(value) {
		steps = append(steps, HookStep{"as last worked out", kept})
	}
	return steps
}
