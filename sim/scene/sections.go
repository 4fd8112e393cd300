package scene

import (
	"reflect"
	"slices"

	"github.com/throng-sim/throng/sim"
)

// The fields of a command that have a meaning to scenes.
const (
	unitsField  = "Units"
	sourceField = "Source"
	fileField   = "File"
	lineField   = "Line"
)

// section is a list of tables in a file, each of which is a command of one type.
type section struct {
	module, key string // the kernel's has no module
	command     reflect.Type
}

func sections() []section {
	all := []section{{"", "effects", reflect.TypeFor[sim.Grant]()}}
	for _, m := range sim.DescribeModules() {
		for _, c := range m.Commands {
			all = append(all, section{m.Name, snakeCase(reflect.TypeOf(c).Name()), reflect.TypeOf(c)})
		}
	}
	return all
}

func sectionOf(all []section, c sim.Command) (section, bool) {
	if i := slices.IndexFunc(all, func(s section) bool { return s.command == reflect.TypeOf(c) }); i >= 0 {
		return all[i], true
	}
	return section{}, false
}

func (s section) String() string {
	if s.module == "" {
		return s.key
	}
	return s.module + "." + s.key
}

func (s section) has(name string, t reflect.Type) bool {
	f, ok := s.command.FieldByName(name)
	return ok && f.Type == t
}

func (s section) addressed() bool { return s.has(unitsField, reflect.TypeFor[[]sim.ID]()) }

func (s section) scripted() bool { return s.has(sourceField, reflect.TypeFor[string]()) }

// fields returns those that a file spells out. The reader fills in the units, and where a source comes from.
func (s section) fields() []reflect.StructField {
	return slices.DeleteFunc(fieldsOf(s.command), func(f reflect.StructField) bool {
		return s.addressed() && f.Name == unitsField || s.scripted() && (f.Name == fileField || f.Name == lineField)
	})
}

// required reports whether a field's key must be there. Zero is a unit and a place like any other, so it cannot say "none".
func required(f reflect.StructField) bool { return f.Type == idType || isPlace(f) }

// isPlace reports whether a field is a point on the map. Any other vector may be an offset.
func isPlace(f reflect.StructField) bool {
	return f.Type == vecType && (f.Name == "To" || f.Name == "At")
}

func (s section) keys() []string {
	keys := []string{"tick"}
	if s.addressed() {
		keys = append(keys, "group")
	}
	if s.scripted() {
		keys = append(keys, "file")
	}
	return append(keys, keysOf(s.fields())...)
}

// Keys returns the name of the list of tables in which a scene file gives a module's command, and the keys of such
// a table. It returns "" for a command that no module has registered.
func Keys(c sim.Command) (list string, keys []string) {
	if s, ok := sectionOf(sections(), c); ok {
		return s.String(), s.keys()
	}
	return "", nil
}
