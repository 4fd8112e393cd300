package sim

import (
	"errors"
	"fmt"
	"reflect"
)

// Permit returns as much of a command as the team may give, or says why it may give none of it. A player may give
// orders, except Steer, and those commands of modules that say so. The field Units is cut down to the team's own units,
// so that the answer does not tell a hidden unit from one that is gone.
func (t TeamView) Permit(c Command) (Command, error) {
	if err := t.w.check(c); err != nil {
		return nil, err
	}
	switch c := c.(type) {
	case Move, Shift, Patrol, Stop, Hold:
		return t.ownPart(c)
	case Follow:
		if !t.SeesUnit(c.Leader) {
			return nil, errors.New("the unit to follow is not in sight")
		}
		return t.ownPart(c)
	case MoveEach:
		own := MoveEach{Queue: c.Queue}
		for i, id := range c.Units {
			if t.owns(id) {
				own.Units, own.Goals = append(own.Units, id), append(own.Goals, c.Goals[i])
			}
		}
		return t.ownPart(own)
	}
	permits, ok := c.(interface{ Permit(TeamView) error })
	if !ok {
		return nil, fmt.Errorf("a player may not give the command %s", commandName(c))
	}
	err := fmt.Errorf("the module of %s has failed", commandName(c))
	if t.w.ownerOf(c).look(func() { err = permits.Permit(t) }); err != nil {
		return nil, err
	}
	return t.ownPart(c)
}

func (t TeamView) owns(id ID) bool {
	row, ok := t.w.units.Row(int32(id))
	return ok && int(t.w.units.Traits[row].Team) == t.team
}

func (t TeamView) ownPart(c Command) (Command, error) {
	copied := reflect.New(reflect.TypeOf(c)).Elem()
	copied.Set(reflect.ValueOf(c))
	field := copied.FieldByName("Units")
	if !field.IsValid() || field.Type() != reflect.TypeFor[[]ID]() {
		return c, nil
	}
	var own []ID
	for _, id := range field.Interface().([]ID) {
		if t.owns(id) {
			own = append(own, id)
		}
	}
	if len(own) == 0 {
		return nil, fmt.Errorf("none of the units belongs to team %d", t.team)
	}
	field.Set(reflect.ValueOf(own))
	return copied.Interface().(Command), nil
}
