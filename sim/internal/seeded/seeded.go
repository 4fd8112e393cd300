// Package seeded makes the property tests of a package that imports it draw the same cases in every run.
// To try others, pass -rapid.seed=0 to go test. Only tests import it.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // declares the flags
)

func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
