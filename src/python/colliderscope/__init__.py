"""Whether building parts collide, how they join, and whether a model can be built.

    import colliderscope as cs

    build = cs.Build(cs.Parts())
    base = build.add("3001", (0, 0, 0), color=4)
    print(build.test("3003", (20, -24, 0)).joins == [base])
    print(build.verify()["verdict"])

Lengths are in LDraw units, and -Y is up. Studs are 20 apart, a brick is 24 high and a plate 8. A rotation is the
three rows of a type 1 line. NumPy arrays serve wherever a sequence does.

Every call releases the interpreter's lock, and Ctrl+C cancels a long one. Threads may share all objects. Calls on one
build take turns. Do not fork while another thread is in a call.
"""

from ._build import Build, Fit, Part, Placement, Repair
from ._errors import (
    Error,
    FileError,
    InvalidArgumentError,
    NotFoundError,
    PasswordError,
    ReadWarning,
    UnknownIdError,
    UnknownPartError,
    UnsupportedError,
)
from ._library import get_version
from ._parts import Box, Connector, Parts, set_cache_folder

__version__ = get_version()

__all__ = [
    "Box",
    "Build",
    "Connector",
    "Error",
    "FileError",
    "Fit",
    "InvalidArgumentError",
    "NotFoundError",
    "Part",
    "Parts",
    "PasswordError",
    "Placement",
    "ReadWarning",
    "Repair",
    "UnknownIdError",
    "UnknownPartError",
    "UnsupportedError",
    "set_cache_folder",
]
