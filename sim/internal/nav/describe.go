package nav

// Doing says in a few words what a unit is about.
func (n *Navigator) Doing(row int) string {
	switch m := &n.minds[row]; {
	case n.units.Traits[row].Ghost:
		return "leaving a wall"
	case m.Latest > m.Taken:
		return "waiting for its route"
	case m.Phase != travelling:
		return [...]string{idle: "idle", parked: "parked", returning: "regaining its slot", steering: "steered", holding: "holding"}[m.Phase]
	case n.givingWay(row):
		return "giving way"
	case n.units.Pace[row] == 0:
		return "waiting its turn"
	case m.is(reported):
		return "stuck"
	case m.is(direct):
		return "driving straight"
	case m.is(homing):
		return "finding its slot"
	}
	return "following the field"
}
