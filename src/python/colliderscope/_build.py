"""Models that are changed part by part."""

import ctypes
import json
import operator
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any, NamedTuple, NoReturn, Optional, Union

from . import _library as lib
from ._errors import InvalidArgumentError, UnknownIdError
from ._library import Matrix, Path, Vector
from ._parts import Parts

Rotation = Optional[Iterable[Iterable[float]]]

# Fewer tests than this are over before Ctrl+C is missed.
_MANY = 1000


class Placement(NamedTuple):
    """Where a part is, or could be."""

    position: Vector
    rotation: Matrix


class Part(NamedTuple):
    """A part in a build."""

    name: str
    position: Vector
    rotation: Matrix
    color: int


class Repair(NamedTuple):
    """What `Build.fix` has done about a finding with this `code`, on this `line` of the text as it was."""

    code: str
    message: str
    line: int


class Fit:
    """What a part would meet, by the rules of a verdict."""

    # The lists are made when they are asked for, since that takes about as long as the test.
    __slots__ = ("_fits", "_index")

    def __init__(self, fits: lib.Result, index: int) -> None:
        self._fits = fits
        self._index = index

    @property
    def collides(self) -> list[int]:
        """The ids of the parts that it would run into, or sit off its seat on."""
        return lib.read_ids(self._fits.view(lib.CFit, self._index).collides)

    @property
    def joins(self) -> list[int]:
        """The ids of those that connectors would join it to. Failing both, those that grasp it by their shape."""
        return lib.read_ids(self._fits.view(lib.CFit, self._index).joins)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fit) and (self.collides, self.joins) == (other.collides, other.joins)

    def __repr__(self) -> str:
        return f"Fit(collides={self.collides}, joins={self.joins})"


def _read_placement(pose: lib.CPose) -> Placement:
    return Placement(lib.read_vector(pose.position), lib.read_matrix(pose.rotation))


def _read_repair(repair: lib.CRepair) -> Repair:
    return Repair(repair.code.decode(), repair.message.decode(errors="replace"), repair.line)


def _pack_id(part: int) -> int:
    """ctypes would silently drop the high bits."""
    number = operator.index(part)
    if not 0 <= number < 2**63:
        raise UnknownIdError(f"The build has no part with the id {number}")
    return number


def _get_handle(parts: Parts) -> lib.Result:
    if not isinstance(parts, Parts):
        raise TypeError(f"A build needs Parts, not {type(parts).__name__}")
    return parts._handle


class Build:
    """A model that can be changed part by part. It starts out empty.

    Each part has an id. Those count up from 0, and none is used twice. Iterating gives the ids, and `build[id]` a Part.
    """

    def __init__(self, parts: Parts) -> None:
        self._handle = lib.call_new("build_new", _get_handle(parts))

    @classmethod
    def load(cls, parts: Parts, path: Path, submodel: Optional[str] = None, password: Optional[str] = None) -> "Build":
        """Reads an .ldr, an .mpd or a Studio .io. Ids are in the file's order, with the submodels opened.

        A line or a part that cannot be read gives a ReadWarning, and makes the verdict "incomplete" at best.
        """
        build = cls(parts)
        options = [None if text is None else lib.pack_text(text) for text in (submodel, password)]
        build._handle = lib.call_long("build_load", parts._handle, lib.pack_path(path), *options)
        lib.warn("build_get_warnings", build._handle)
        return build

    @classmethod
    def loads(cls, parts: Parts, text: Union[str, bytes]) -> "Build":
        """Like `load`, from LDraw text. It reads no file but those of the libraries."""
        build = cls(parts)
        data = text.encode(errors="replace") if isinstance(text, str) else bytes(memoryview(text))
        build._handle = lib.call_long("build_load_text", parts._handle, data, len(data))
        lib.warn("build_get_warnings", build._handle)
        return build

    def __len__(self) -> int:
        return int(lib.functions["build_count"](self._handle))

    def __iter__(self) -> Iterator[int]:
        ids = lib.call_new("build_list", self._handle)
        return iter(lib.read_ids(ids.view(lib.CIds)))

    def __reversed__(self) -> Iterator[int]:
        return reversed(list(self))

    def __reduce__(self) -> NoReturn:
        raise TypeError("A build cannot be copied or pickled. Use dumps() and loads().")

    def __getitem__(self, part: int) -> Part:
        result = lib.call_new("build_get_part", self._handle, _pack_id(part))
        found = result.view(lib.CPart)
        return Part(found.name.decode(errors="replace"), *_read_placement(found.pose), found.color)

    def add(self, name: str, position: Iterable[float], rotation: Rotation = None, color: int = 16) -> int:
        """Adds a part in LDraw's `color`, whether or not it collides, and returns its id."""
        number = operator.index(color)
        if not 0 <= number < 2**32:
            raise InvalidArgumentError(f"{number} is not the number of a colour")
        pose = lib.pack_position(position), lib.pack_rotation(rotation)
        return int(lib.call("build_add", self._handle, lib.pack_text(name), *pose, number))

    def move(self, part: int, position: Iterable[float], rotation: Rotation = None) -> None:
        """Puts a part elsewhere. Without a `rotation` it keeps its own."""
        lib.call("build_move", self._handle, _pack_id(part), lib.pack_position(position), lib.pack_rotation(rotation))

    def remove(self, part: int) -> None:
        """Takes a part out. A segment of a loaded hose, or a part that another file places, is an UnsupportedError."""
        lib.call("build_remove", self._handle, _pack_id(part))

    def test(self, name: str, position: Iterable[float], rotation: Rotation = None) -> Fit:
        """What the part would meet there. It changes nothing."""
        pose = lib.pack_position(position), lib.pack_rotation(rotation)
        return Fit(lib.call_new("build_test", self._handle, lib.pack_text(name), *pose), 0)

    def test_many(self, name: str, positions: Iterable[Iterable[float]], rotation: Rotation = None) -> list[Fit]:
        """Like `test` at each position, and several times as quick."""
        numbers = lib.pack_rows(positions, "The positions")
        count = len(numbers) // (3 * ctypes.sizeof(ctypes.c_double))
        arguments = "build_test_many", self._handle, lib.pack_text(name), numbers, count, lib.pack_rotation(rotation)
        fits = lib.call_long(*arguments) if count >= _MANY else lib.call_new(*arguments, None)
        return list(map(Fit, repeat(fits), range(count)))

    def placements(self, name: str, on: Optional[int] = None) -> list[Placement]:
        """Every way to join the part to the one with the id `on`, or to any, that collides nowhere.

        Ways that look the same are listed once. A joint that turns is tried at each quarter turn, and one that slides
        at each half stud. A build has no floor, so some ways are from below.
        """
        base = None if on is None else ctypes.byref(ctypes.c_int64(_pack_id(on)))
        return lib.call_list(
            lib.call_long, lib.CPose, _read_placement, "build_list_placements", self._handle, lib.pack_text(name), base
        )

    def verify(self, loads: Optional[Mapping[int, float]] = None) -> dict[str, Any]:
        """The verdict on `dumps()`, as `colliderscope-cli verify --json` gives it. `loads` rests grams on ids.

        Its "verdict" is "buildable", "doubtful", "incomplete" or "impossible". It counts parts by their places in
        `list(build)`, which are their ids unless one has been removed.
        """
        weights = [lib.CLoad(_pack_id(part), grams) for part, grams in (loads or {}).items()]
        verdict = lib.call_long("build_verify", self._handle, (lib.CLoad * len(weights))(*weights), len(weights))
        return dict(json.loads(lib.Result(lib.functions["verdict_write_json"](verdict)).read_text()))

    def fix(self) -> list[Repair]:
        """Makes every repair that is safe, as `colliderscope-cli fix` does. Parts keep their ids."""
        return lib.call_list(lib.call_long, lib.CRepair, _read_repair, "build_fix", self._handle)

    def dumps(self) -> str:
        """The build as LDraw text. A loaded model keeps every line that has not changed."""
        return lib.call_new("build_write_text", self._handle).read_text()

    def save(self, path: Path) -> None:
        """Writes that to an .ldr or .mpd file. After a failure the file is as it was.

        It is an UnsupportedError if the file would lack a part there, such as one that is only in its .io.
        """
        lib.call("build_save", self._handle, lib.pack_path(path))
