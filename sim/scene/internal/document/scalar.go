package document

import (
	"fmt"
	"math"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Text reads a string.
func (v Value) Text() string {
	if !v.expect("text in quotes", unstable.String) {
		return ""
	}
	return v.node.text
}

// Bool reads true or false.
func (v Value) Bool() bool { return v.expect("true or false", unstable.Bool) && v.node.text == "true" }

// Scalar reads a string, a number or a truth value, as text.
func (v Value) Scalar() string {
	switch {
	case v.is(unstable.Integer, unstable.Float):
		return strconv.FormatFloat(v.Number(), 'f', -1, 64)
	case v.expect("a single value", unstable.String, unstable.Bool):
		return v.node.text
	}
	return ""
}

// Number reads a finite number, whole or not.
func (v Value) Number() float64 {
	if !v.expect("a number", unstable.Integer, unstable.Float) {
		return 0
	}
	if v.is(unstable.Integer) {
		if n, err := strconv.ParseInt(v.node.text, 0, 64); err == nil {
			return float64(n)
		}
	}
	x, err := strconv.ParseFloat(v.node.text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		v.refuse("a finite number")
		return 0
	}
	return x
}

// Between reads a number in a range.
func (v Value) Between(least, most float64) float64 {
	x := v.Number()
	if v.Present() && (x < least || x > most) {
		v.refuse(fmt.Sprintf("from %g to %g", least, most))
		return 0
	}
	return x
}

// Whole reads a whole number in a range. It may be written as 3.0, as exporters do.
func (v Value) Whole(least, most int) int {
	x := v.Number()
	if v.Present() && (x < float64(least) || x > float64(most) || x != math.Floor(x)) {
		v.refuse(fmt.Sprintf("a whole number from %d to %d", least, most))
		return 0
	}
	return int(x)
}
