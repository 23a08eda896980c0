"""Plays a match with R-pentominoes: python3 match_bot.py 'http://HOST/w/ID#key=SEAT_KEY'"""
import json, random, sys, urllib.request

link, key = sys.argv[1].split("#key=")

def call(path: str, intent: dict | None = None) -> dict:
    url, body = link.replace("/w/", "/api/worlds/") + path, intent and json.dumps(intent).encode()
    headers = {"Authorization": f"Bearer {key}", "Lifepool-Name": "Pentomino Bot"}
    return json.load(urllib.request.urlopen(urllib.request.Request(url, body, headers)))

def pentomino(species: int, x: int, y: int, width: int, height: int) -> dict:
    x, y = x + random.randrange(1, width - 1), y + random.randrange(height - 2)
    return {"type": "paint", "species": species, "points": [[x + 1, y], [x, y], [x, y + 2], [x, y + 1], [x - 1, y + 1]]}

world = call("/updates")
while (match := world["match"])["phase"] != "over":
    team = match["teams"][world["plan"]["team"]]
    if match["phase"] == "planning" and not team["ready"]:
        figures = [pentomino(team["species"], **team["home"]) for _ in range(team["budget"] // 5)]
        call("/intents", {"type": "draw", "figures": figures})
        call("/intents", {"type": "ready"})
    world = call(f"/updates?generations=0&after={world['next']}")
print("Nobody" if match["winner"] is None else match["teams"][match["winner"]]["name"], "wins.")
