"""colliderscope.h for ctypes, and how arguments, results and errors cross over."""

import ctypes
import os
import threading
import warnings
from collections.abc import Callable, Iterable
from ctypes import POINTER, Structure, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint, c_uint32, c_void_p
from itertools import chain
from struct import Struct
from struct import error as StructError
from struct import pack
from typing import Any, NoReturn, TypeVar, Union

from ._errors import BY_CODE, Error, InvalidArgumentError, ReadWarning

T = TypeVar("T")
S = TypeVar("S", bound=Structure)

Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]
Vector = tuple[float, float, float]
Matrix = tuple[Vector, Vector, Vector]


class CError(Structure):
    _fields_ = [("code", c_int), ("message", c_char_p)]


class CIds(Structure):
    _fields_ = [("items", POINTER(c_int64)), ("count", c_size_t)]


class CFit(Structure):
    _fields_ = [("collides", CIds), ("joins", CIds)]


class CPose(Structure):
    _fields_ = [("position", c_double * 3), ("rotation", c_double * 9)]


class CPart(Structure):
    _fields_ = [("name", c_char_p), ("pose", CPose), ("color", c_uint32)]


class CBox(Structure):
    _fields_ = [("center", c_double * 3), ("axes", c_double * 9), ("half_extents", c_double * 3)]


class CConnector(Structure):
    _fields_ = [
        ("kind", c_char_p),
        ("origin", c_char_p),
        ("position", c_double * 3),
        ("direction", c_double * 3),
        ("length", c_double),
        ("radius", c_double),
    ]


class CLoad(Structure):
    _fields_ = [("id", c_int64), ("grams", c_double)]


class CRepair(Structure):
    _fields_ = [("code", c_char_p), ("message", c_char_p), ("file", c_char_p), ("line", c_uint)]


# The result and the arguments of each function, which are pointers unless they say otherwise.
_P = c_void_p
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "get_version": (c_char_p,),
    "free": (None, _P),
    "set_cache_folder": (None, _P),
    "task_new": (_P, c_uint),
    "task_cancel": (None, _P),
    "parts_open": (_P, _P, _P),
    "parts_get_warnings": (POINTER(c_char_p), _P),
    "parts_read_collider": (_P, _P, _P, _P, _P),
    "parts_generate_collider": (_P, _P, _P, _P, _P, _P),
    "parts_read_connectors": (_P, _P, _P, _P, _P),
    "parts_generate_connectors": (_P, _P, _P, _P, _P),
    "build_new": (_P, _P, _P),
    "build_load": (_P, _P, _P, _P, _P, _P, _P),
    "build_load_text": (_P, _P, _P, c_size_t, _P, _P),
    "build_get_warnings": (POINTER(c_char_p), _P),
    "build_add": (c_int64, _P, _P, _P, _P, c_uint32, _P),
    "build_move": (c_bool, _P, c_int64, _P, _P, _P),
    "build_remove": (c_bool, _P, c_int64, _P),
    "build_count": (c_size_t, _P),
    "build_list": (_P, _P, _P),
    "build_get_part": (_P, _P, c_int64, _P),
    "build_test": (_P, _P, _P, _P, _P, _P),
    "build_test_many": (_P, _P, _P, _P, c_size_t, _P, _P, _P),
    "build_list_placements": (_P, _P, _P, _P, _P, _P, _P),
    "build_write_text": (_P, _P, _P),
    "build_save": (c_bool, _P, _P, _P),
    "build_verify": (_P, _P, _P, c_size_t, _P, _P),
    "build_fix": (_P, _P, _P, _P, _P),
    "verdict_write_json": (_P, _P),
}


def _load() -> dict[str, Any]:
    """A wheel has its own copy of the library. Without one, the system's is used."""
    own = os.path.join(os.path.dirname(os.path.abspath(__file__)), "libcolliderscope.so")
    library = ctypes.CDLL(own if os.path.exists(own) else "libcolliderscope.so.0")
    functions = {}
    for name, (result, *arguments) in _PROTOTYPES.items():
        function = functions[name] = getattr(library, "colliderscope_" + name)
        function.restype, function.argtypes = result, arguments
    return functions


functions = _load()


class Result:
    """Owns a pointer that the library has returned, and stands for it as an argument."""

    __slots__ = ("_as_parameter_",)

    def __init__(self, address: int) -> None:
        self._as_parameter_ = address

    # At the interpreter's end, the module's names may be gone before the last result is.
    def __del__(self, free: Callable[[int], None] = functions["free"]) -> None:
        free(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("An object of the library cannot be copied or pickled.")

    def view(self, kind: type[S], index: int = 0) -> S:
        """One item, which is valid as long as this is."""
        return kind.from_address(self._as_parameter_ + index * ctypes.sizeof(kind))

    def read_text(self) -> str:
        return ctypes.string_at(self._as_parameter_).decode()


def call(name: str, *arguments: object) -> Any:
    """Calls a function whose last argument is for an error, and raises that."""
    error = c_void_p()
    result = functions[name](*arguments, ctypes.byref(error))
    if error.value:
        owner = Result(error.value)
        failure = owner.view(CError)
        raise BY_CODE.get(failure.code, Error)(failure.message.decode())
    return result


def call_new(name: str, *arguments: object) -> Result:
    return Result(call(name, *arguments))


def call_long(name: str, *arguments: object) -> Result:
    """Like call_new(), for a function that also takes a task.

    Python handles Ctrl+C only between calls, so the main thread leaves this one to another, and waits.
    """
    if threading.current_thread() is not threading.main_thread():
        return call_new(name, *arguments, None)
    task = Result(functions["task_new"](0))
    outcome: list[Union[Result, BaseException]] = []

    def work() -> None:
        try:
            outcome.append(call_new(name, *arguments, task))
        except BaseException as failure:
            outcome.append(failure)

    worker = threading.Thread(target=work)
    try:
        worker.start()
        worker.join()
    finally:
        functions["task_cancel"](task)
    if isinstance(outcome[0], Result):
        return outcome[0]
    raise outcome[0]


def call_list(caller: Callable[..., Result], kind: type[S], convert: Callable[[S], T], *arguments: object) -> list[T]:
    """Calls a function that returns an array, and whose count follows the arguments."""
    count = c_size_t()
    result = caller(*arguments, ctypes.byref(count))
    return [convert(result.view(kind, index)) for index in range(count.value)]


def warn(name: str, handle: Result) -> None:
    """Issues the warnings that a function lists, as from the caller's caller."""
    sentences = functions[name](handle)
    index = 0
    while sentences[index] is not None:
        warnings.warn(sentences[index].decode(errors="replace"), ReadWarning, stacklevel=3)
        index += 1


def get_version() -> str:
    return str(functions["get_version"]().decode())


def _refuse_zero(data: bytes) -> bytes:
    if b"\0" in data:
        raise InvalidArgumentError("A name cannot have a zero byte")
    return data


def pack_text(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"A name must be a str, not {type(text).__name__}")
    return _refuse_zero(text.encode(errors="surrogatepass"))


def pack_path(path: Path) -> bytes:
    return _refuse_zero(os.fsencode(path))


_THREE = Struct("3d")


def pack_position(position: Iterable[float]) -> bytes:
    try:
        return _THREE.pack(*position)
    except (StructError, TypeError, OverflowError):
        raise InvalidArgumentError(f"A position must be three numbers, not {position!r}") from None


def pack_rows(rows: Iterable[Iterable[float]], what: str) -> bytes:
    """Any number of rows of three. A NumPy array is many times quicker to walk through as lists."""
    try:
        table: Any = rows.tolist() if hasattr(rows, "tolist") else list(rows)
        if set(map(len, table)) <= {3}:
            return pack(f"{3 * len(table)}d", *chain.from_iterable(table))
    except (StructError, TypeError, OverflowError):
        pass
    raise InvalidArgumentError(f"{what} must be rows of three numbers")


def pack_rotation(rotation: Union[Iterable[Iterable[float]], None]) -> Union[bytes, None]:
    if rotation is None:
        return None
    numbers = pack_rows(rotation, "A rotation")
    if len(numbers) != 3 * _THREE.size:
        raise InvalidArgumentError("A rotation must be three rows")
    return numbers


def read_vector(numbers: Any) -> Vector:
    return numbers[0], numbers[1], numbers[2]


def read_matrix(numbers: Any) -> Matrix:
    return read_vector(numbers), read_vector(numbers[3:6]), read_vector(numbers[6:])


def read_ids(ids: CIds) -> list[int]:
    items: list[int] = ids.items[: ids.count]
    return items
