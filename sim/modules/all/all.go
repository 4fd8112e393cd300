// Package all registers every built-in gameplay module. Import it for that effect alone.
package all

import (
	_ "github.com/throng-sim/throng/sim/modules/abilities" // registers itself
	_ "github.com/throng-sim/throng/sim/modules/combat"    // registers itself
	_ "github.com/throng-sim/throng/sim/modules/diplomacy" // registers itself
	_ "github.com/throng-sim/throng/sim/modules/economy"   // registers itself
	_ "github.com/throng-sim/throng/sim/modules/events"    // registers itself
	_ "github.com/throng-sim/throng/sim/modules/factions"  // registers itself
	_ "github.com/throng-sim/throng/sim/modules/fog"       // registers itself
	_ "github.com/throng-sim/throng/sim/modules/scripts"   // registers itself
	_ "github.com/throng-sim/throng/sim/modules/territory" // registers itself
)
