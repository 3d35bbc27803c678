#!/usr/bin/env python3
"""Fails if a layer includes a header of a layer that it does not use.

Usage: check-includes.py STAMP ROOT LAYER [LAYER BELOW IT...]
"""

import pathlib
import posixpath
import re
import sys


def main(stamp: str, root: str, layer: str, *below: str) -> int:
    # Sentences for the user start with scenes.
    has_language = "collision/scene" in (layer, *below) or not layer.startswith("collision/")
    faults = []

    for path in sorted(pathlib.Path(root, layer).glob("*.[ch]")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            header = re.match(r'#include "(.*)"', line)
            if header and posixpath.dirname(header[1]) not in (layer, *below):
                faults.append(f"{path}:{number}: error: {layer} does not use the layer of {header[1]}")
            elif "gi18n" in line and not has_language:
                faults.append(f"{path}:{number}: error: {layer} is geometry, and has no text to translate")

    if faults:
        print("\n".join(faults), file=sys.stderr)
        return 1
    pathlib.Path(stamp).touch()
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
