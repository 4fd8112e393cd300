package autosave

import (
	"os"
	"testing"
	"time"
)

func saved(t *testing.T, folder string, age time.Duration) *Slot {
	t.Helper()
	s, err := Claim(folder)
	if err != nil {
		t.Fatal(err)
	}
	then := time.Now().Add(-age)
	if os.WriteFile(s.Path(), nil, 0o600) != nil || os.Chtimes(s.Path(), then, then) != nil {
		t.Fatal("cannot write to the slot")
	}
	t.Cleanup(s.Release)
	return s
}

func TestOnlyWhatACrashLeftIsFoundAndByOneWindow(t *testing.T) {
	folder := t.TempDir()
	older, newer, closed := saved(t, folder, time.Hour), saved(t, folder, time.Minute), saved(t, folder, 0)
	saved(t, folder, 0) // of a window that is still open
	older.Release()
	newer.Release()
	if err := closed.Remove(); err != nil {
		t.Fatal(err)
	}
	found := Abandoned(folder)
	if len(found) != 2 || found[0].Path() != newer.Path() || found[1].Path() != older.Path() {
		t.Fatalf("found %v, want the two crashes, the newer first", found)
	}
	if again := Abandoned(folder); len(again) > 0 {
		t.Errorf("a second window is offered %v too", again)
	}
	for _, s := range found {
		s.Release()
	}
}

func TestAnEmptySlotIsClearedAwayOnlyOnceItIsOld(t *testing.T) {
	folder := t.TempDir()
	s, err := Claim(folder)
	if err != nil {
		t.Fatal(err)
	}
	s.Release()
	for _, age := range []time.Duration{0, 2 * time.Hour} {
		if err := os.Chtimes(s.folder, time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
		found := Abandoned(folder)
		if _, err := os.Stat(s.folder); len(found) > 0 || (err == nil) != (age == 0) {
			t.Errorf("at the age of %v: found %v, and of its folder: %v", age, found, err)
		}
	}
}
