// Package all registers every built-in gameplay module. Import it for that effect alone.
package all

import (
	_ "github.com/throng-sim/throng/sim/modules/scripts" // registers itself
)
