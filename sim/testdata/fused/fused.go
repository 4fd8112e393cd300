// Package fused has the fault that TestNoProductIsFusedIntoASum looks for.
package fused

// Sum is fused on arm64, in spite of the variable.
func Sum(a, b, c float32) float32 {
	product := a * b
	return product + c
}
