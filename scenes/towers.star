# The rules of the scene "towers": waves, lives, and gold for kills.

PLAYER, HORDE = 1, 2
ENTRY, GATE = (2, 18), (62, 18)
LIVES = 20
FIRST_WAVE, WAVE_GAP = 20, 25  # seconds
WAVES = [
    ("grunt", 12), ("grunt", 20), ("runner", 24), ("brute", 12), ("bat", 20),
    ("grunt", 48), ("runner", 48), ("brute", 28), ("bat", 36), ("brute", 48),
]
BOUNTY = {"grunt": 4, "runner": 3, "brute": 8, "bat": 4}
TOUGHER = 0.15  # what each wave adds to health, as a share of the first
WIDEST = 0.45  # the radius of the largest that walks

def begin():
    state.update(lives = LIVES, wave = 0, waiting = 0, over = False)
    notice("Construct towers. The first wave comes in %d seconds." % FIRST_WAVE, 10)
    for wave in range(1, len(WAVES) + 1):
        command("define_trait", name = "wave_%d" % wave, times = {"health": 1 + TOUGHER * (wave - 1)})
    show()

def due():
    return FIRST_WAVE + WAVE_GAP * state["wave"] - time()

def show():
    figure("lives", state["lives"])
    figure("wave", state["wave"])
    figure("next wave", max(0, int(due())) if state["wave"] < len(WAVES) and not state["over"] else 0)

def finish(text):
    state["over"] = True
    notice(text, 0)

def enter(kind):
    ids = spawn(kind, HORDE, (ENTRY[0], ENTRY[1] + randint(-2, 2)))
    command("grant", units = ids, trait = "wave_%d" % max(1, state["wave"]))
    move(ids, GATE, formation = "none")

def send():
    if state["over"]:
        return
    if state["wave"] < len(WAVES) and due() <= 0:
        kind, state["waiting"] = WAVES[state["wave"]]
        state["wave"] += 1
        notice("Wave %d of %d: %d %ss" % (state["wave"], len(WAVES), state["waiting"], kind))
    if state["waiting"]:
        state["waiting"] -= 1
        enter(WAVES[state["wave"] - 1][0])
    elif state["wave"] == len(WAVES) and not units(team = HORDE):
        finish("You have won, with %d of %d lives left." % (state["lives"], LIVES))

def guard_gate():
    through = units(team = HORDE, near = GATE, radius = 3)
    command("remove", units = through)
    if through and not state["over"]:
        state["lives"] = max(0, state["lives"] - len(through))
        if state["lives"] == 0:
            finish("You have lost in wave %d." % state["wave"])
    show()

def pay_bounty(event):
    if event.team == HORDE:
        command("economy.fund", team = PLAYER, amount = BOUNTY.get(event.type, 0))

def keep_way_open(event):
    if event.team == PLAYER and unit(event.unit) and route(ENTRY, GATE, WIDEST) == None:
        command("economy.fund", team = PLAYER, amount = value(event.unit, "cost"))
        command("remove", units = [event.unit])
        notice("That would close the way. You have your gold back.")

# One that has been walled in would hold up the end of the game, so it starts again.
def free(event):
    if event.team == HORDE and unit(event.unit):
        command("remove", units = [event.unit])
        enter(event.type)

on("start", begin)
on("died", pay_bounty)
on("spawned", keep_way_open)
on("unreachable", free)
every(0.4, send)
every(0.2, guard_gate)
