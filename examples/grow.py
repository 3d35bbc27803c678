#!/usr/bin/env python3
"""grow.py [SEED] > grown.ldr: grows a random model that can be built, and that stands."""

import random
import sys

import colliderscope as cs

BRICKS = ["3001", "3003", "3004", "3005", "3020", "3023"]
COLORS = [1, 2, 4, 14, 15]


def grow(parts: cs.Parts, size: int, seed: int) -> cs.Build:
    chance = random.Random(seed)
    build = cs.Build(parts)
    build.add("3020", (0, 0, 0), color=2)
    while len(build) < size:
        name = chance.choice(BRICKS)

        # -Y is up, so this leaves out what would go below the first plate.
        places = [place for place in build.placements(name, on=chance.choice(list(build))) if place.position[1] < 0]
        if not places:
            continue
        position, rotation = chance.choice(places)
        part = build.add(name, position, rotation, chance.choice(COLORS))

        # A placement never collides, but it may tip the model over or overload a stud.
        if build.verify()["verdict"] != "buildable":
            build.remove(part)
    return build


if __name__ == "__main__":
    print(grow(cs.Parts(), 40, int(sys.argv[1]) if len(sys.argv) > 1 else 0).dumps(), end="")
