# The rules of the scene "skirmish": the first team to lose its keep has lost.

PLAYER = 1

def fallen(event):
    if event.type == "keep" and not state.get("over"):
        state["over"] = True
        notice("You have lost: your keep has fallen." if event.team == PLAYER else "You have won: the rival's keep has fallen.", 0)

def captured(event):
    if event.team == PLAYER:
        notice("You have taken the %s." % event.text)

on("start", lambda: notice("Stand on points to take them. Raze the keep in the north-east.", 12))
on("died", fallen)
on("captured", captured)
