package tuning

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Kind is the type of a setting's value.
type Kind int

// The kinds of setting.
const (
	Toggle Kind = iota
	Whole
	Decimal
	Choice
)

// Setting describes one setting, and reads and writes it as text.
type Setting struct {
	Name, Default, Unit, Help string
	Kind                      Kind
	Min, Max                  float64
	Choices                   []string
	Module                    string // that has added it, or ""

	// Get returns the value in the form that Set accepts.
	Get func(*Values) string

	parse  func(v *Values, text string) bool
	wanted string
}

// Find returns the setting of that name, in any letter case.
func Find(name string) (Setting, error) {
	name = strings.TrimSpace(name)
	for i := range Table {
		if strings.EqualFold(Table[i].Name, name) {
			return Table[i], nil
		}
	}
	section, _, _ := strings.Cut(strings.ToLower(name), ".")
	var related []string
	for _, s := range Table {
		if strings.HasPrefix(s.Name, section+".") {
			related = append(related, s.Name)
		}
	}
	if len(related) > 0 {
		return Setting{}, fmt.Errorf("unknown setting %q (there are %s)", name, strings.Join(related, ", "))
	}
	return Setting{}, fmt.Errorf("unknown setting %q", name)
}

// Set stores the value that text spells, or leaves v as it was.
func (s Setting) Set(v *Values, text string) error {
	if !s.parse(v, strings.ToLower(strings.TrimSpace(text))) {
		return fmt.Errorf("%s must be %s, not %q", s.Name, s.wanted, text)
	}
	return nil
}

func toggle(name, initial string, field func(*Values) *bool, help string) Setting {
	return Setting{
		Name: name, Default: initial, Help: help, Kind: Toggle, wanted: "true or false",
		Get: func(v *Values) string { return strconv.FormatBool(*field(v)) },
		parse: func(v *Values, text string) bool {
			on, err := strconv.ParseBool(text)
			if err == nil {
				*field(v) = on
			}
			return err == nil
		},
	}
}

func whole(name, initial string, least, most int, unit string, field func(*Values) *int, help string) Setting {
	return Setting{
		Name: name, Default: initial, Unit: unit, Help: help, Kind: Whole, Min: float64(least), Max: float64(most),
		wanted: fmt.Sprintf("a whole number from %d to %d", least, most),
		Get:    func(v *Values) string { return strconv.Itoa(*field(v)) },
		parse: func(v *Values, text string) bool {
			n, err := strconv.Atoi(text)
			ok := err == nil && n >= least && n <= most
			if ok {
				*field(v) = n
			}
			return ok
		},
	}
}

func decimal(name, initial string, least, most float64, unit string, field func(*Values) *float32, help string) Setting {
	return Setting{
		Name: name, Default: initial, Unit: unit, Help: help, Kind: Decimal, Min: least, Max: most,
		wanted: fmt.Sprintf("a number from %g to %g", least, most),
		Get:    func(v *Values) string { return strconv.FormatFloat(float64(*field(v)), 'g', -1, 32) },
		parse: func(v *Values, text string) bool {
			x, err := strconv.ParseFloat(text, 64)
			ok := err == nil && x >= least && x <= most
			if ok {
				*field(v) = float32(x)
			}
			return ok
		},
	}
}

// choice makes a setting whose default is its first choice.
func choice[T ~int](name string, choices []string, field func(*Values) *T, help string) Setting {
	return Setting{
		Name: name, Default: choices[0], Help: help, Kind: Choice, Choices: choices,
		wanted: "one of " + strings.Join(choices, ", "),
		Get:    func(v *Values) string { return choices[*field(v)] },
		parse: func(v *Values, text string) bool {
			i := slices.Index(choices, text)
			if i >= 0 {
				*field(v) = T(i)
			}
			return i >= 0
		},
	}
}
