// Package autosave owns the places where windows keep their autosaves, and tells a crash from a clean exit.
// Each window has a slot of its own, which it holds locked and removes as it closes. The system frees the lock of a process
// that dies, so a slot that is there and not locked was left by a crash. It knows nothing of what a save holds.
package autosave

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const saveName, titleName, lockName = "world.save", "title", "lock"

// Slot is a folder that this window holds.
type Slot struct {
	Saved time.Time // when a crashed window last wrote to it
	Title string    // of the game in it, or "" if that is not known

	folder string
	lock   *flock.Flock
}

// Claim makes a new slot in a folder.
func Claim(folder string) (*Slot, error) {
	folder = filepath.Join(folder, rand.Text())
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	return hold(folder)
}

func hold(folder string) (*Slot, error) {
	s := &Slot{folder: folder, lock: flock.New(filepath.Join(folder, lockName))}
	if locked, err := s.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%s is in use", folder)
	}
	return s, nil
}

// Abandoned returns the slots that crashes have left in a folder, the newest first. They are held from now on, so that no
// other window offers them too.
func Abandoned(folder string) (slots []*Slot) {
	// An empty slot that is younger may be one that another window is just about to lock.
	const stale = time.Hour
	entries, _ := os.ReadDir(folder) // with no folder there is nothing to recover
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		_, empty := os.Stat(filepath.Join(path, saveName))
		if info, err := entry.Info(); err != nil || !entry.IsDir() || empty != nil && time.Since(info.ModTime()) < stale {
			continue
		}
		s, err := hold(path)
		if err != nil {
			continue
		}
		if info, err := os.Stat(s.Path()); err == nil {
			title, _ := os.ReadFile(filepath.Join(path, titleName)) // the save is as good without
			s.Saved, s.Title, slots = info.ModTime(), string(title), append(slots, s)
		} else {
			_ = s.Remove() // the next window tries again
		}
	}
	slices.SortFunc(slots, func(a, b *Slot) int { return b.Saved.Compare(a.Saved) })
	return slots
}

// Path returns where the slot's save is, or is to be written.
func (s *Slot) Path() string { return filepath.Join(s.folder, saveName) }

// SetTitle names the game that has been saved, so that it can be offered without reading the whole world.
func (s *Slot) SetTitle(title string) error {
	if title == s.Title {
		return nil
	}
	err := os.WriteFile(filepath.Join(s.folder, titleName), []byte(title), 0o600)
	if err == nil {
		s.Title = title
	}
	return err
}

// Release lets go of the slot and leaves its save, as a crash would.
func (s *Slot) Release() { _ = s.lock.Unlock() } // at worst it lasts until the process ends

// Remove deletes the slot. The save goes first, so that nobody finds it unlocked; the rest last, for Windows removes no open file.
func (s *Slot) Remove() error {
	err := os.Remove(s.Path())
	if s.Release(); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return os.RemoveAll(s.folder)
}
