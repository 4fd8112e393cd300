//go:build !amd64

package avx2

import "github.com/throng-sim/throng/sim/internal/kernel"

// Set returns nil, for this CPU cannot run the kernels.
func Set() *kernel.Set { return nil }
