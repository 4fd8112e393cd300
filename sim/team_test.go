package sim_test

import (
	"image"
	"reflect"
	"testing"

	"github.com/throng-sim/throng/sim"
)

// leftHalf lets every team see the cells left of x = 20.
func leftHalf(k *sim.Kernel, _ *notes) {
	k.LimitSight(func(int) sim.Sight { return sim.Sight{Side: 20, Width: 2, Height: 1, Bits: []uint64{1}} })
}

func TestATeamSeesItsOwnUnitsAndOthersOnlyInSightAndWithoutTheirOrders(t *testing.T) {
	s := playing(t, leftHalf, idle)
	s.do(sim.Move{Units: []sim.ID{0, 1}, To: at(25, 15)})
	s.do(sim.Drop{Kind: "gold", Amount: 1, Positions: []sim.Vec{at(1, 1), at(30, 1)}})
	s.run(5)
	first, second := s.Team(1).AppendUnits(nil), s.Team(2).AppendUnits(nil)
	if len(first) != 1 || len(second) != 2 || len(s.Team(1).AppendItems(nil)) != 1 {
		t.Fatalf("the teams see %d and %d units", len(first), len(second))
	}
	if own, other := first[0], second[0]; own.Order != sim.Moving || other.Order != sim.NoOrder || other.Goal != other.Position {
		t.Errorf("its own team sees %+v, the other %+v", own, other)
	}
}

func TestEventsAndMarksReachOnlyTheirAudience(t *testing.T) {
	for _, c := range []struct {
		unit     sim.ID
		audience sim.Audience
		first    bool // team 1 learns of it
		second   bool
	}{
		{0, sim.InSight, true, true}, {1, sim.InSight, false, true}, {0, sim.Owner, true, false},
		{1, sim.Everyone, true, true}, {0, sim.Nobody, false, false},
	} {
		s := playing(t, leftHalf, func(k *sim.Kernel, _ *notes) {
			e := k.Event("", sim.NoUnit)
			k.OnStep(func() {
				e = k.Event("shouted", c.unit)
				e.Other, e.Audience = 1, c.audience
				k.Emit(e)
			})
			k.Show(func(marks []sim.Mark) []sim.Mark {
				return append(marks, sim.Mark{Unit: e.Unit, Team: e.Team, Audience: e.Audience})
			})
		})
		s.run(2)
		for team, want := range map[int]bool{1: c.first, 2: c.second} {
			events, marks := s.Team(team).AppendEvents(nil), s.Team(team).AppendMarks(nil)
			if (len(events) == 1) != want || (len(marks) == 1) != want || want && (events[0].Other == 1) != (team == 2) {
				t.Errorf("%+v: team %d has %+v and %d marks", c, team, events, len(marks))
			}
		}
	}
}

func TestATeamSeesNothingOnceTheRuleOfSightHasFailed(t *testing.T) {
	for name, fail := range map[string]starter{
		"rule": func(k *sim.Kernel, _ *notes) { k.LimitSight(func(int) sim.Sight { panic("oops") }) },
		"step": func(k *sim.Kernel, n *notes) { leftHalf(k, n); k.OnStep(func() { panic("oops") }) },
	} {
		s := playing(t, fail, idle)
		s.run(1)
		for _, team := range []sim.TeamView{s.Team(1), reopen(t, s).Team(1)} {
			if len(team.AppendUnits(nil))+len(team.AppendEvents(nil)) > 0 || team.Sees(at(5, 5)) {
				t.Errorf("%s: the team still sees", name)
			}
		}
	}
}

func TestABuildingBlocksItsCellsUnseenInTheFogUntilItIsRemoved(t *testing.T) {
	s := playing(t, leftHalf, idle)
	s.do(sim.Paint{Area: image.Rect(34, 4, 35, 5), Ground: sim.Mud})
	s.do(sim.Anchor{Unit: 1, Area: image.Rect(34, 4, 36, 6)})
	s.do(sim.Move{Units: []sim.ID{1}, To: at(1, 1)})
	s.run(30)
	s = reopen(t, s)
	if u := s.unit(1); u.Position != at(35, 5) || !u.Anchored || s.Apply(sim.Anchor{Unit: 0, Area: image.Rect(35, 5, 37, 7)}) == nil {
		t.Errorf("the building is %+v, or another went up on it", u)
	}
	if truth, own, other := s.Terrain().At(34, 4), s.Team(2).Terrain().At(34, 4), s.Team(1).Terrain().At(34, 4); truth != sim.Wall || own != sim.Wall || other != sim.Mud {
		t.Errorf("the ground is %v, to its team %v, and to the other %v", truth, own, other)
	}
	if s.do(sim.Remove{Units: []sim.ID{1}}); s.Terrain().At(34, 4) != sim.Mud || s.Terrain().At(35, 5) != sim.Plain {
		t.Error("the ground did not come back")
	}
}

func TestAPlayerMayOrderOnlyItsOwnUnits(t *testing.T) {
	s := playing(t, leftHalf, idle)
	both, own := []sim.ID{1, 0, 77}, []sim.ID{0}
	for _, c := range []struct {
		team        int
		given, want sim.Command
	}{
		{1, sim.Move{Units: both}, sim.Move{Units: own}},
		{1, sim.MoveEach{Units: both, Goals: []sim.Vec{at(1, 1), at(2, 2), at(3, 3)}}, sim.MoveEach{Units: own, Goals: []sim.Vec{at(2, 2)}}},
		{1, say{Units: both, Word: "hi"}, say{Units: own, Word: "hi"}},
		{1, sim.Stop{Units: []sim.ID{1}}, nil},
		{1, sim.Follow{Units: own, Leader: 1}, nil},
		{1, sim.Steer{Units: own, Velocity: at(900, 0)}, nil},
		{1, sim.Remove{Units: own}, nil},
		{1, sim.Set{Name: "avoid.mode", Value: "off"}, nil},
		{1, decree{}, nil},
		{9, say{Word: "hi"}, nil},
	} {
		if got, err := s.Team(c.team).Permit(c.given); !reflect.DeepEqual(got, c.want) || (err == nil) != (c.want != nil) {
			t.Errorf("%#v: got %#v, %v", c.given, got, err)
		}
	}
}

func TestAPlayersCommandIsCutDownBeforeItIsChecked(t *testing.T) {
	s := playing(t, leftHalf, idle)
	if got, _ := s.Team(1).Permit(say{Units: []sim.ID{0, 1, 0, 0}, Word: "hi"}); !reflect.DeepEqual(got, say{Units: []sim.ID{0}, Word: "hi"}) {
		t.Errorf("got %+v", got)
	}
	for team, want := range map[int]string{1: "say what?", 2: "none of the units belongs to team 2", 9: "team 9 is mute"} {
		if _, err := s.Team(team).Permit(say{Units: []sim.ID{0}}); err == nil || err.Error() != want {
			t.Errorf("team %d: got %v, want %q", team, err, want)
		}
	}
}

func TestATeamCanQueueOnlySoManyOrders(t *testing.T) {
	s := playing(t, idle, idle)
	queued := sim.Move{Units: []sim.ID{0, 1}, To: at(9, 9), Queue: true}
	for range 1024 {
		c, err := s.Team(1).Permit(queued)
		if err != nil {
			t.Fatal(err)
		}
		s.do(c)
	}
	_, more := s.Team(1).Permit(queued)
	_, other := s.Team(2).Permit(queued)
	if _, now := s.Team(1).Permit(sim.Move{Units: queued.Units}); more == nil || other != nil || now != nil {
		t.Errorf("one more: %v; of another team: %v; not queued: %v", more, other, now)
	}
}

func TestAFollowerStopsWhenItsTeamLosesSightOfTheLeader(t *testing.T) {
	for team, follows := range map[int]bool{1: true, 2: false} {
		s := playing(t, leftHalf, idle)
		s.do(sim.Spawn{Type: "grunt", Team: team, Positions: []sim.Vec{at(10, 5)}})
		s.do(sim.Follow{Units: []sim.ID{0}, Leader: 2})
		s.do(sim.Move{Units: []sim.ID{2}, To: at(35, 15)})
		if s.run(300); (s.unit(0).Position.X > 25) != follows || s.unit(0).Position.X < 10 {
			t.Errorf("behind a leader of team %d it is %+v", team, s.unit(0))
		}
	}
}

func TestNoEventOrShotPointsIntoTheFog(t *testing.T) {
	s := playing(t, leftHalf, func(k *sim.Kernel, _ *notes) {
		k.Show(func(marks []sim.Mark) []sim.Mark {
			return append(marks, sim.Mark{Kind: sim.ShotMark, Unit: sim.NoUnit, Team: 1, From: at(19, 5), At: at(30, 5)})
		})
	})
	e := s.Event("aimed", 0)
	e.At = at(30, 15)
	own, _ := s.Team(1).Hear(e)
	if other, _ := s.Team(2).Hear(e); own.At != e.At || other.At != at(5, 5) || len(s.Team(1).AppendMarks(nil)) > 0 {
		t.Errorf("the teams hear %v and %v, and the marks are %v", own.At, other.At, s.Team(1).AppendMarks(nil))
	}
}

func TestATeamsGroundStaysEqualWhileBuildingsComeAndGoUnseen(t *testing.T) {
	s := playing(t, leftHalf, idle)
	before := s.Team(1).Terrain()
	for _, c := range []sim.Command{sim.Anchor{Unit: 1, Area: image.Rect(34, 4, 36, 6)}, sim.Remove{Units: []sim.ID{1}}} {
		if s.do(c); s.Team(1).Terrain() != before {
			t.Errorf("%T shows", c)
		}
	}
	if s.do(sim.Paint{Area: image.Rect(1, 1, 2, 2), Ground: sim.Mud}); s.Team(1).Terrain().At(1, 1) != sim.Mud {
		t.Error("paint does not show")
	}
}
