package scripts

import (
	"cmp"
	"errors"
	"fmt"

	"go.starlark.net/starlark"
)

const (
	mostRemembered = 20_000 // values, with 16 bytes of text counting as one
	textPerValue   = 16
	deepestMemory  = 16 // containers within containers
)

// memory is the dict named state. Each run that touches it gets a fresh copy of the saved values, so nothing that
// a save would lose, such as one list under two keys, can last from one run to the next.
type memory struct {
	runner  *runner
	open    *starlark.Dict // the copy of the run in progress, or nil
	damaged bool
}

// datum is a value, or the head of a container whose elements follow it.
type datum struct {
	Kind  string // as type() names it
	Int   int64  // also a truth value, or the length of a container
	Float float64
	Text  string
}

func (m *memory) dict() *starlark.Dict {
	if m.open != nil {
		return m.open
	}
	empty := new(starlark.Dict)
	if !m.runner.loaded {
		empty.Freeze()
		return empty
	}
	if m.open = empty; len(m.runner.script().Memory) > 0 {
		data := m.runner.script().Memory
		saved, ok := decode(&data, 0).(*starlark.Dict)
		m.open, m.damaged = cmp.Or(saved, empty), !ok
	}
	return m.open
}

// keep saves what the run has left in the dict.
func (m *memory) keep() error {
	if m.open == nil {
		return nil
	}
	if m.damaged {
		return errors.New("its saved state is damaged")
	}
	s := m.runner.script()
	e := encoder{data: make([]datum, 0, len(s.Memory))}
	if err := e.encode(m.open, 0); err != nil {
		return err
	}
	s.Memory = e.data
	return m.runner.charge(2 * e.size) // for reading and for writing
}

type encoder struct {
	data []datum
	size int
}

func (e *encoder) encode(v starlark.Value, depth int) error {
	d, fits := datum{Kind: v.Type()}, true
	var parts []starlark.Value
	switch v := v.(type) {
	case starlark.NoneType:
	case starlark.Bool:
		if v {
			d.Int = 1
		}
	case starlark.Int:
		d.Int, fits = v.Int64()
	case starlark.Float:
		if v != 0 { // a save drops the sign of a zero
			d.Float = float64(v)
		}
	case starlark.String:
		d.Text = string(v)
	case *starlark.List, starlark.Tuple:
		for part := range starlark.Elements(v.(starlark.Iterable)) {
			parts = append(parts, part)
		}
		d.Int = int64(len(parts))
	case *starlark.Dict:
		for key, value := range v.Entries() {
			parts = append(parts, key, value)
		}
		d.Int = int64(len(parts))
	default:
		return fmt.Errorf("state cannot hold a %s, only None, bools, numbers, strings, lists, tuples and dicts", v.Type())
	}
	switch e.size += 1 + len(d.Text)/textPerValue; {
	case !fits:
		return errors.New("state cannot hold a whole number of more than 64 bits")
	case e.size > mostRemembered:
		return fmt.Errorf("state can hold at most %d values", mostRemembered)
	case depth > deepestMemory:
		return fmt.Errorf("state holds itself, or is nested more than %d deep", deepestMemory)
	}
	e.data = append(e.data, d)
	for _, part := range parts {
		if err := e.encode(part, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// decode takes one value from the front of data. It returns nil if they are damaged, as those of a file may be.
func decode(data *[]datum, depth int) starlark.Value {
	if len(*data) == 0 || depth > deepestMemory {
		return nil
	}
	d := (*data)[0]
	*data = (*data)[1:]
	switch d.Kind {
	case "NoneType":
		return starlark.None
	case "bool":
		return starlark.Bool(d.Int != 0)
	case "int":
		return starlark.MakeInt64(d.Int)
	case "float":
		return starlark.Float(d.Float)
	case "string":
		return starlark.String(d.Text)
	}
	var parts starlark.Tuple
	for range d.Int {
		if parts = append(parts, decode(data, depth+1)); parts[len(parts)-1] == nil {
			return nil
		}
	}
	switch d.Kind {
	case "tuple":
		return parts
	case "list":
		return starlark.NewList(parts)
	}
	dict := starlark.NewDict(len(parts) / 2)
	for ; len(parts) > 0; parts = parts[2:] {
		if len(parts) == 1 || dict.SetKey(parts[0], parts[1]) != nil {
			return nil
		}
	}
	return dict
}

// The rest makes a Starlark dict of it.

func (m *memory) String() string             { return m.dict().String() }
func (m *memory) Type() string               { return "state" }
func (m *memory) Freeze()                    {}
func (m *memory) Truth() starlark.Bool       { return m.dict().Truth() }
func (m *memory) Hash() (uint32, error)      { return m.dict().Hash() }
func (m *memory) Len() int                   { return m.dict().Len() }
func (m *memory) Iterate() starlark.Iterator { return m.dict().Iterate() }
func (m *memory) Items() []starlark.Tuple    { return m.dict().Items() }
func (m *memory) AttrNames() []string        { return m.dict().AttrNames() }

func (m *memory) Get(key starlark.Value) (starlark.Value, bool, error) { return m.dict().Get(key) }

func (m *memory) Attr(name string) (starlark.Value, error) {
	if !m.runner.loaded {
		return nil, tooEarly("state")
	}
	return m.dict().Attr(name)
}

func (m *memory) SetKey(key, value starlark.Value) error {
	if !m.runner.loaded {
		return tooEarly("state")
	}
	return m.dict().SetKey(key, value)
}
