package app

import (
	"slices"
	"strings"
	"testing"
)

func TestANarrowToolbarShowsNoScrapsOfTheDescription(t *testing.T) {
	const text = "A saved game, from tick 1,273"
	u := sit(t, "three.toml", "")
	if lines, whole := smallPrint(&u.ui, 30, text); whole || !slices.Equal(lines, []string{"…"}) {
		t.Errorf("with no room it shows %q", lines)
	}
	if lines, whole := smallPrint(&u.ui, 120, text); !whole || len(lines) != 2 || strings.Join(lines, " ") != text {
		t.Errorf("with room for two lines it shows %q", lines)
	}
}
