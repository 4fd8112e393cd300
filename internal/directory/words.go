package directory

import "strings"

// word is an interned string: its index in the book's words.
type word uint32

// words holds each string once. It only grows, until compact replaces it.
type words struct {
	list  []string
	index map[string]word
	inUse int // at the last compaction
}

func (w *words) text(id word) string { return w.list[id] }

func (w *words) texts(ids []word) []string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = w.list[id]
	}
	return texts
}

func (w *words) intern(text string) word {
	id, known := w.index[text]
	if !known {
		if w.index == nil {
			w.index = map[string]word{}
		}
		text = strings.Clone(text) // It may be the start of a much longer one.
		id = word(len(w.list))
		w.list, w.index[text] = append(w.list, text), id
	}
	return id
}

// internAll reuses the memory of ids.
func (w *words) internAll(ids []word, texts []string) []word {
	ids = ids[:0]
	for _, text := range texts {
		ids = append(ids, w.intern(text))
	}
	return ids
}

// wasteful reports whether the table has doubled, so that compaction costs a constant for each new string.
func (w *words) wasteful() bool {
	const slack = 4096 // strings that are not worth a pass over the book
	return len(w.list) > 2*w.inUse+slack
}

// compact keeps only the strings that are in use, in an order that depends on nothing but their users.
func (b *Book) compact() {
	var fresh words
	move := func(id *word) { *id = fresh.intern(b.words.text(*id)) }
	for _, h := range b.sortedHosts() {
		for _, g := range h.games {
			for _, id := range []*word{&g.name, &g.address, &g.version, &g.scene} {
				move(id)
			}
			for _, list := range [][]word{g.tags, g.modules, g.players} {
				for i := range list {
					move(&list[i])
				}
			}
		}
	}
	for _, c := range b.censuses {
		for i := range c.versions {
			move(&c.versions[i].version)
		}
	}
	fresh.inUse = len(fresh.list)
	b.words = fresh
}
