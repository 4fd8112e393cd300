package scene

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene/internal/document"
)

// This file turns TOML into the plain data of a command and back, by reflection, so that scenes know no module.

var (
	idType  = reflect.TypeFor[sim.ID]()
	vecType = reflect.TypeFor[sim.Vec]()

	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)
)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

// fieldsOf returns the fields of a struct, with those of the structs that it embeds in their place.
func fieldsOf(t reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Anonymous && f.Type.Kind() == reflect.Struct
	})
}

// copyOf returns a command with fields that can be set.
func copyOf(c sim.Command) reflect.Value {
	v := reflect.New(reflect.TypeOf(c)).Elem()
	v.Set(reflect.ValueOf(c))
	return v
}

func keysOf(fields []reflect.StructField) (keys []string) {
	for _, f := range fields {
		keys = append(keys, snakeCase(f.Name))
	}
	return keys
}

// decode sets into to what v says, or leaves it if v is absent.
func (r *reader) decode(v document.Value, into reflect.Value) {
	if !v.Present() {
		return
	}
	switch p := into.Addr().Interface().(type) {
	case *sim.Vec:
		*p = vector(v, sim.MaxMapSide)
	case *sim.Box:
		*p = readBox(v, 0)
	case *image.Rectangle:
		*p = r.rectangle(v)
	case *sim.Formation:
		*p = readWord(v, "formation", sim.KeepShape)
	case *sim.ID:
		*p = sim.ID(v.Whole(int(sim.NoUnit), math.MaxInt32))
	default:
		r.decodeKind(v, into)
	}
}

func (r *reader) decodeKind(v document.Value, into reflect.Value) {
	const wholeBits = 32 // so that a file means the same on every machine
	switch t, kind := into.Type(), into.Kind(); {
	case kind == reflect.Bool:
		into.SetBool(v.Bool())
	case kind == reflect.String:
		into.SetString(v.Text())
	case into.CanFloat():
		into.SetFloat(v.Number())
	case into.CanInt():
		most := math.MaxInt32 >> (wholeBits - min(t.Bits(), wholeBits))
		into.SetInt(int64(v.Whole(-most-1, most)))
	case into.CanUint():
		into.SetUint(uint64(v.Whole(0, math.MaxInt32>>(wholeBits-1-min(t.Bits(), wholeBits-1)))))
	case kind == reflect.Struct:
		v.Allow(keysOf(fieldsOf(t))...)
		for _, f := range fieldsOf(t) {
			r.decode(v.Get(snakeCase(f.Name)), into.FieldByIndex(f.Index))
		}
	case kind == reflect.Map:
		r.decodeMap(v, into)
	default:
		if kind == reflect.Array {
			v.Tuple(t.Len(), fmt.Sprintf("a list of %d", t.Len()))
		} else if length := v.Len(); length > 0 {
			into.Set(reflect.MakeSlice(t, length, length))
		}
		for i := range into.Len() {
			r.decode(v.Item(i), into.Index(i))
		}
	}
}

func (r *reader) decodeMap(table document.Value, into reflect.Value) {
	t := into.Type()
	into.Set(reflect.MakeMap(t))
	for text, v := range table.Entries() {
		key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		switch n, err := strconv.ParseInt(text, 10, 32); {
		case key.Kind() == reflect.String:
			key.SetString(text)
		case err == nil && key.CanInt() && !key.OverflowInt(n):
			key.SetInt(n)
		case err == nil && n >= 0 && key.CanUint() && !key.OverflowUint(uint64(n)):
			key.SetUint(uint64(n))
		default:
			v.Fail("the key must be a number that fits a %v", t.Key())
		}
		r.decode(v, value)
		into.SetMapIndex(key, value)
	}
}

// encode is the counterpart of decode. It returns a value for a [document.Writer].
func encode(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case sim.Vec:
		return pair(value)
	case sim.Box:
		return box(value)
	case image.Rectangle:
		return cells(value)
	case sim.Formation:
		return value.String()
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return v.Bool()
	case kind == reflect.String:
		return v.String()
	case v.CanFloat():
		return v.Float()
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case kind == reflect.Struct || kind == reflect.Map:
		return encodeTable(v)
	}
	items := make([]any, v.Len())
	for i := range items {
		items[i] = encode(v.Index(i))
	}
	return items
}

func encodeTable(v reflect.Value) (table document.Fields) {
	if v.Kind() == reflect.Map {
		for key, value := range v.Seq2() {
			table = append(table, document.Field{Key: document.Key(fmt.Sprint(encode(key))), Value: encode(value)})
		}
		slices.SortFunc(table, func(a, b document.Field) int { return cmp.Compare(a.Key, b.Key) })
		return table
	}
	for _, f := range fieldsOf(v.Type()) {
		if value := v.FieldByIndex(f.Index); !value.IsZero() {
			table = append(table, document.Field{Key: snakeCase(f.Name), Value: encode(value)})
		}
	}
	return table
}
