package directory

import "slices"

// chain is games that are one server, oldest first. Only the first can have a number, and only the last
// can be listed.
type chain []*game

func (c chain) last() *game { return c[len(c)-1] }

func (c chain) total() (sum sample) {
	for _, g := range c {
		sum.add(g.past.total)
	}
	return sum
}

// changes returns the servers of a host that went, and the games that came and have no number yet.
func (h *host) changes() (went, came []*game) {
	for _, g := range h.games {
		switch {
		case g.number == 0:
			came = append(came, g)
		case g.presence == gone:
			went = append(went, g)
		}
	}
	return went, came
}

// likenesses are the grounds for matching a game that came with one that went, strongest first.
var likenesses = []func(a, b *game) bool{
	func(a, b *game) bool { return a.name == b.name && a.port == b.port },
	func(a, b *game) bool { return a.name == b.name },
	func(a, b *game) bool { return a.port == b.port },
}

// match puts each of the games into a chain, and changes nothing.
func match(went, came []*game) (chains []chain) {
	games := slices.Concat(went, came)
	if len(went) <= 1 && len(came) > 0 && inTurn(games) {
		return []chain{games}
	}
	next, continues := map[*game]*game{}, map[*game]bool{}
	for _, alike := range likenesses {
		for i, g := range came {
			for _, earlier := range games[:len(went)+i] {
				if alike(earlier, g) && outlived(earlier, g) && !continues[g] && next[earlier] == nil {
					next[earlier], continues[g] = g, true
				}
			}
		}
	}
	for _, first := range games {
		if !continues[first] {
			var c chain
			for g := first; g != nil; g = next[g] {
				c = append(c, g)
			}
			chains = append(chains, c)
		}
	}
	return chains
}

// inTurn reports whether one went and one came, once or several times over. A lone pair may have run side
// by side for a while; in a longer row that would leave it open which game took over from which.
func inTurn(games []*game) bool {
	for i, g := range games[1:] {
		if earlier := games[i]; !outlived(earlier, g) || len(games) > 2 && earlier.lastSeen > g.firstSeen {
			return false
		}
	}
	return true
}

func outlived(earlier, later *game) bool {
	return earlier.presence != listed && (later.presence == listed || later.lastSeen >= earlier.lastSeen)
}

// chain settles which servers the games of a host are, now that it has been quiet for chainAfter.
func (b *Book) chain(h *host) {
	delete(b.unchained, h)
	for _, c := range match(h.changes()) {
		b.join(c)
	}
	paused := h.count(isListed) == 0
	for _, g := range h.games {
		remembered := paused && (h.crowded == 0 || g.lastSeen-h.crowded >= singleFor)
		if g.presence == gone && !remembered {
			g.presence = retired
		}
	}
}

// chainBacklog keeps a host that is never quiet from piling up games. It chains all but the youngest early.
func (b *Book) chainBacklog(h *host) {
	most := min(maxBacklog, 1+allBacklogs/max(1, len(b.unchained)))
	if h.count(func(g *game) bool { return g.number == 0 && g.presence == gone }) < most {
		return
	}
	went, came := h.changes()
	came = slices.DeleteFunc(came, func(g *game) bool { return g.presence == listed && b.now-g.firstSeen < chainAfter })
	for _, c := range match(went, came) {
		b.join(c)
	}
	went, _ = h.changes()
	for _, g := range went[:max(0, len(went)-maxBacklog)] {
		g.presence = retired
	}
}

// join makes one server of a chain, or forgets it if it was over too soon to be one.
func (b *Book) join(c chain) {
	last := c.last()
	if last.number > 0 {
		return // Nothing continues it.
	}
	if c[0].number == 0 && last.presence != listed && c.total().online < shortestServer {
		for _, g := range c {
			b.forget(g)
		}
		return
	}
	b.unindex(last)
	for _, g := range c[:len(c)-1] {
		b.forget(g)
	}
	for i, g := range c[1:] {
		g.inherit(c[i])
	}
	if last.number == 0 {
		b.serversSeen++
		last.number = b.serversSeen
	}
	b.index(last)
}

func (g *game) inherit(earlier *game) {
	g.number, g.earlier, g.firstSeen = earlier.number, earlier.earlier+1, earlier.firstSeen
	g.aliases = slices.Concat(earlier.aliases[max(0, len(earlier.aliases)+1-maxAliases):], []int{earlier.serial})
	earlier.past.merge(&g.past)
	g.past = earlier.past
}

// forecast returns the chains that a host's games would make if nothing more changed. The pages show
// these, so that a restarted server neither looks offline nor stands twice while it waits to be chained.
func (h *host) forecast() []chain {
	chains := match(h.changes())
	for _, g := range h.games {
		if g.number > 0 && g.presence != gone {
			chains = append(chains, chain{g})
		}
	}
	return chains
}
