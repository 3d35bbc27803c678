#!/usr/bin/env python3
"""time-python.py LIBRARY MODEL POSITIONS: the seconds of one test of test_many, and with its result read too."""

import struct
import sys
import time
from pathlib import Path

import colliderscope as cs

build = cs.Build.load(cs.Parts(sys.argv[1]), sys.argv[2])
positions = list(struct.iter_unpack("3d", Path(sys.argv[3]).read_bytes()))
build.test_many("3003", positions)

start = time.perf_counter()
fits = build.test_many("3003", positions)
tested = time.perf_counter()
free = [not fit.collides for fit in fits]
print((tested - start) / len(fits), (time.perf_counter() - start) / len(free))
