package directory

import (
	"fmt"
	"net/netip"

	"github.com/throng-sim/throng/internal/inet"
)

// Announce takes a heartbeat that came from an address, and returns the id under which its game is listed.
// The id is empty if a game leaves that was never seen.
func (b *Book) Announce(beat Heartbeat, from netip.Addr) (ID, error) {
	from = from.Unmap().WithZone("")
	if err := beat.check(from); err != nil {
		return "", fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	beat = beat.Clean()
	secret, token, address := digestOf(beat.Secret), digestOf(beat.Game), beat.URL
	if address == "" {
		address = netip.AddrPortFrom(from, uint16(beat.Port)).String()
	}

	b.lock()
	defer b.unlock()
	h := b.hosts[secret]
	g := h.find(token)
	switch {
	case beat.Leaving && g == nil:
		return "", nil
	case beat.Leaving:
		b.leave(g)
		return g.id(), nil
	case g != nil && g.left:
		return "", fmt.Errorf("%w: this game has ended", ErrInvalid)
	case g != nil && g.presence == listed:
		b.credit(g)
		if h.lastHeard != g.serial { // Another game was heard between two heartbeats of this one.
			h.crowded = b.now
		}
		b.describe(g, &beat, address)
	default:
		if g == nil {
			b.displace(h, address)
		}
		sender := inet.Household(from)
		if err := b.admit(h, sender); err != nil {
			return "", fmt.Errorf("%w: %w", ErrLimit, err)
		}
		if g == nil {
			g = b.newGame(secret, token)
		}
		g.sender, g.lastSeen = sender, b.now
		b.list(g)
		b.change(g.host)
		b.describe(g, &beat, address)
		b.chainBacklog(g.host)
	}
	return g.id(), nil
}

// displace unlists the game that a host had at the address of its new one: an address reaches only one.
func (b *Book) displace(h *host, address string) {
	if h == nil {
		return
	}
	for _, g := range h.games {
		if g.presence == listed && b.words.text(g.address) == address {
			b.unlist(g)
		}
	}
}

func (b *Book) newGame(secret, token digest) *game {
	h := b.hosts[secret]
	if h == nil {
		b.hostsSeen++
		h = &host{secret: secret, serial: b.hostsSeen}
		b.hosts[secret] = h
	}
	h.gamesSeen++
	g := &game{host: h, token: token, serial: h.gamesSeen, firstSeen: b.now}
	h.games = append(h.games, g)
	b.index(g)
	return g
}

// credit enters the time since a listed game's last heartbeat. Silence that no heartbeat ends is not counted.
func (b *Book) credit(g *game) {
	players := len(g.players)
	g.past.add(g.lastSeen, b.now, load{online: 1, players: players, peak: players})
	b.all.add(g.lastSeen, b.now, load{players: players})
	g.lastSeen = b.now
}

// describe takes over what a listed game says of itself.
func (b *Book) describe(g *game, beat *Heartbeat, address string) {
	b.players += len(beat.Players) - len(g.players)
	w := &b.words
	g.details = details{
		name: w.update(g.name, beat.Name), address: w.update(g.address, address),
		version: w.update(g.version, beat.Version), scene: w.update(g.scene, beat.Scene),
		tags: w.updateAll(g.tags, beat.Tags), modules: w.updateAll(g.modules, beat.Modules), players: w.updateAll(g.players, beat.Players),
		port: beat.Port, seats: beat.Seats, password: beat.Password, gameSeconds: beat.GameSeconds,
	}
	g.host.lastHeard = g.serial
	g.past.add(b.now, b.now, load{peak: len(g.players)})
	b.all.add(b.now, b.now, load{peak: b.players})
	if w.wasteful() {
		b.compact()
	}
}

func (b *Book) leave(g *game) {
	g.left = true
	if g.presence == listed {
		b.credit(g)
		b.unlist(g)
	}
}

func (b *Book) list(g *game) {
	g.presence = listed
	b.listed[g] = true
	b.players += len(g.players)
	b.senders.listed[g.sender]++
	b.due = min(b.due, g.lastSeen+listedFor)
}

func (b *Book) unlist(g *game) {
	delete(b.listed, g)
	b.players -= len(g.players)
	if b.senders.listed[g.sender]--; b.senders.listed[g.sender] == 0 {
		delete(b.senders.listed, g.sender)
	}
	g.presence, g.players = gone, nil
	b.change(g.host)
}

// change notes an appearance or disappearance, which puts off the chaining of the host's games.
func (b *Book) change(h *host) {
	h.rewind(b.now) // in case the clock was set back while it was away
	h.changed = b.now
	b.unchained[h] = true
	b.due = min(b.due, b.now+chainAfter)
}
