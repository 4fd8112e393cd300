# The opponent in the scene "skirmish". It knows the map, and otherwise only what its units see.

ME = 2
HOME, MUSTER, ENEMY_KEEP = (107, 14), (96, 18), (18, 64)
POINTS = [(72, 12), (102, 58), (60, 40)]  # in the order in which it takes them
BARRACKS = [((108, 24), "archer"), ((97, 7), "soldier"), ((115, 24), "knight")]  # each site, and what it makes
BUILD_GAP = 45  # seconds between two barracks
SQUAD = 6  # units that go to take a point
SQUAD_GAP = 25  # seconds between two squads
PEACE = 150  # seconds before its first attack
FIRST_ARMY, GROWTH = 25, 15  # units in that attack, and how many more in each that follows
MOST_GROWTH = 4  # times, so that an army stays within the population
ATTACK_GAP = 40  # seconds between two attacks

def begin():
    state.update(attacks = 0, next_point = 0, attackers = [])

def build():
    for i, (site, makes) in enumerate(BARRACKS):
        there = units(team = ME, type = "barracks", near = site, radius = 1)
        if there:
            command("economy.produce", units = there, type = makes)
            command("economy.rally", units = there, to = MUSTER)
        elif time() >= i * BUILD_GAP:
            attempt("economy.construct", type = "barracks", at = site)

def troops(near, radius):
    return [u for u in units(team = ME, near = near, radius = radius) if not u.building]

def fight():
    attackers = [u for u in [unit(id) for id in state["attackers"]] if u]
    state["attackers"] = [u.id for u in attackers]
    advance([u for u in attackers if not u.moving and distance(u.at, ENEMY_KEEP) > 12], ENEMY_KEEP)

    reserve = [u for u in troops(HOME, 24) if not u.moving]
    army = FIRST_ARMY + GROWTH * min(state["attacks"], MOST_GROWTH)
    intruders = units(enemy_of = ME, near = HOME, radius = 24)
    if intruders:
        advance(reserve, intruders[0].at)
    elif time() >= PEACE + ATTACK_GAP * state["attacks"] and len(reserve) >= army:
        state["attacks"] += 1
        state["attackers"] += [u.id for u in reserve[:army]]
        advance(reserve[:army], ENEMY_KEEP, together = True)
    elif time() >= state["next_point"] and len(reserve) >= SQUAD:
        bare = [point for point in POINTS if not troops(point, 8)]
        if bare:
            state["next_point"] = time() + SQUAD_GAP
            advance(reserve[:SQUAD], bare[0])

on("start", begin)
every(3, build)
every(2, fight)
