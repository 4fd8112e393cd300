package scene

import (
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene/internal/document"
)

func (r *reader) readRates(list document.Value) {
	for table := range list.Items() {
		table.Allow("types", "rate")
		pattern := table.Need("types")
		rule := sim.RateRule{Types: pattern.Text(), Rate: readWord(table.Need("rate"), "rate", sim.Eighth)}
		r.scene.Rates = append(r.scene.Rates, rule)
		r.check(pattern, sim.SetRates{Rules: r.scene.Rates})
	}
}
