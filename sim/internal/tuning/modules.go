package tuning

import (
	"fmt"
	"slices"
	"strings"
)

// Extend adds a module's setting to the table. Of s, only what describes it to a person counts.
// Its value is kept as text in Values.Modules, so that Values stay comparable.
func Extend(s Setting) error {
	var parsed Setting // reads and writes some field of a scratch copy, which checks the text and puts it into one form
	switch s.Kind {
	case Toggle:
		parsed = toggle(s.Name, s.Default, func(v *Values) *bool { return &v.Sleep }, s.Help)
	case Whole:
		parsed = whole(s.Name, s.Default, int(s.Min), int(s.Max), s.Unit, func(v *Values) *int { return &v.Seed }, s.Help)
	case Decimal:
		parsed = decimal(s.Name, s.Default, s.Min, s.Max, s.Unit, func(v *Values) *float32 { return &v.Shell }, s.Help)
	default:
		return fmt.Errorf("the setting %s must be a toggle or a number", s.Name)
	}
	var scratch Values
	if err := parsed.Set(&scratch, s.Default); err != nil {
		return fmt.Errorf("the default of %w", err)
	}
	if _, err := Find(s.Name); err == nil {
		return fmt.Errorf("there is a setting %s already", s.Name)
	}
	s.Default, s.wanted = parsed.Get(&scratch), parsed.wanted
	prefix := s.Name + "="
	s.Get = func(v *Values) string {
		for entry := range strings.FieldsSeq(v.Modules) {
			if value, ok := strings.CutPrefix(entry, prefix); ok {
				return value
			}
		}
		return s.Default
	}
	s.parse = func(v *Values, text string) bool {
		var scratch Values
		if !parsed.parse(&scratch, text) {
			return false
		}
		entries := slices.DeleteFunc(strings.Fields(v.Modules), func(entry string) bool { return strings.HasPrefix(entry, prefix) })
		if value := parsed.Get(&scratch); value != s.Default {
			entries = append(entries, prefix+value)
		}
		slices.Sort(entries)
		v.Modules = strings.Join(entries, " ")
		return true
	}
	Table = append(Table, s)
	return nil
}
