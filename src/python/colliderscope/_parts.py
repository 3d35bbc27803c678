"""Libraries of parts."""

from ctypes import c_char_p
from typing import NamedTuple, Optional

from . import _library as lib
from ._library import Matrix, Path, Vector


class Box(NamedTuple):
    """One box of a collider, in its part's space. `axes` are its three directions."""

    center: Vector
    axes: Matrix
    half_extents: Vector


class Connector(NamedTuple):
    """A place where a part holds on to another. It starts at `position`, which is a stud's foot or a socket's mouth.

    `kind` is such as "stud", "socket" or "pin-hole", and `origin` is "studio", "ldcad" or "geometry".
    """

    kind: str
    position: Vector
    direction: Vector
    length: float
    radius: float
    origin: str


def _read_box(box: lib.CBox) -> Box:
    return Box(lib.read_vector(box.center), lib.read_matrix(box.axes), lib.read_vector(box.half_extents))


def _read_connector(item: lib.CConnector) -> Connector:
    position, direction = lib.read_vector(item.position), lib.read_vector(item.direction)
    return Connector(item.kind.decode(), position, direction, item.length, item.radius, item.origin.decode())


def set_cache_folder(folder: Optional[Path]) -> None:
    """Lets the whole process keep up to 200 MB in `folder`/colliderscope-cache. Without this, nothing is written."""
    lib.functions["set_cache_folder"](None if folder is None else lib.pack_path(folder))


class Parts:
    """Libraries, and all that has been worked out about their parts. Share one among builds.

    `libraries` are folders or zips, the first with the highest priority. With none, they are the user's as the window
    has them, or else a built-in sample. A part's name is as in LDraw, in any letter case, and may lack its ".dat".
    """

    def __init__(self, *libraries: Path) -> None:
        paths = (c_char_p * (len(libraries) + 1))(*map(lib.pack_path, libraries))
        self._handle = lib.call_new("parts_open", paths)
        lib.warn("parts_get_warnings", self._handle)

    def collider(self, name: str) -> list[Box]:
        """The boxes of the part's .col file, or none. Raises FileError if a line of it cannot be used."""
        return lib.call_list(
            lib.call_new, lib.CBox, _read_box, "parts_read_collider", self._handle, lib.pack_text(name)
        )

    def generate_collider(self, name: str) -> list[Box]:
        """New boxes for the part's shape. No file is written."""
        return lib.call_list(
            lib.call_long, lib.CBox, _read_box, "parts_generate_collider", self._handle, lib.pack_text(name)
        )

    def connectors(self, name: str) -> list[Connector]:
        """Those that a build goes by: from the part's .conn file, or else from LDCad's shadow library and its shape."""
        return lib.call_list(
            lib.call_new, lib.CConnector, _read_connector, "parts_read_connectors", self._handle, lib.pack_text(name)
        )

    def generate_connectors(self, name: str) -> list[Connector]:
        """Those that are found in the part's shape alone."""
        return lib.call_list(
            lib.call_new,
            lib.CConnector,
            _read_connector,
            "parts_generate_connectors",
            self._handle,
            lib.pack_text(name),
        )
