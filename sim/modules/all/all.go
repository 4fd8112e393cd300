// Package all registers every built-in gameplay module. Import it for that effect alone.
package all

import (
	_ "github.com/throng-sim/throng/sim/modules/abilities" // registers itself
	_ "github.com/throng-sim/throng/sim/modules/combat"    // registers itself
	_ "github.com/throng-sim/throng/sim/modules/diplomacy" // registers itself
	_ "github.com/throng-sim/throng/sim/modules/economy"
	_ "github.com/throng-sim/throng/sim/modules/events"
	_ "github.com/throng-sim/throng/sim/modules/factions" // registers itself
	_ "github.com/throng-sim/throng/sim/modules/fog"
	_ "github.com/throng-sim/throng/sim/modules/scripts" // registers itself
	_ "github.com/throng-sim/throng/sim/modules/territory"
)
