"""Calling liblod through ctypes, with NumPy arrays for its pointers."""

from __future__ import annotations

import ctypes
import operator
import weakref
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .header import Header
from .program import NATIVE

Array = NDArray[Any]
Self = TypeVar("Self", bound="Owner")

_HEADER = Header(NATIVE / "lod.h")
LIBRARY = ctypes.CDLL(str(NATIVE / "liblod.so"))
LIBRARY.lod_last_error.restype = ctypes.c_char_p
LIBRARY.lod_destroy.argtypes = [ctypes.c_uint64]
_BYTE_OF: Any = ctypes.c_char.from_buffer
_SCALARS: dict[str, Any] = {
    "float": ctypes.c_float, "double": ctypes.c_double, "uint8_t": ctypes.c_uint8, "uint32_t": ctypes.c_uint32,
    "int64_t": ctypes.c_int64, "uint64_t": ctypes.c_uint64, "lod_bool": ctypes.c_uint32, "lod_handle": ctypes.c_uint64,
    "lod_agent": ctypes.c_uint64}
_RANGES = {name: (int(np.iinfo(kind).min), int(np.iinfo(kind).max))
           for name, kind in _SCALARS.items() if name not in ("float", "double")}
_STATUSES = ("OK", "BAD_HANDLE", "BAD_ARGUMENT", "UNKNOWN_ID", "TOO_SMALL", "BAD_DATA", "OFF_MESH", "NO_WAY",
             "UNSUPPORTED", "BUSY", "OUT_OF_MEMORY")

CONSTANTS = _HEADER.constants
#: By the name of a C type. A vector is a row of floats, and another struct has its fields' names.
DTYPES: dict[str, np.dtype[Any]] = {name: np.dtype(kind) for name, kind in _SCALARS.items()}
for _name, _fields in _HEADER.structs.items():
    DTYPES[_name] = (np.dtype((np.float32, (len(_fields),))) if _name.startswith("lod_vec") else
                     np.dtype([(field.name, DTYPES[field.type]) for field in _fields], align=True))
for _name, _parameters in _HEADER.functions.items():
    getattr(LIBRARY, _name).argtypes = [ctypes.c_void_p if one.is_pointer else _SCALARS.get(one.type, ctypes.c_void_p)
                                        for one in _parameters]


class LodError(ValueError):
    """The library refused a call. `status` says why in a word, such as "bad_argument", "off_mesh" or "no_way"."""

    status: str


def _whole(name: str, value: Any, c_type: str) -> int:
    """ctypes and NumPy would wrap a number round that does not fit."""
    number = int(bool(value)) if c_type == "lod_bool" else operator.index(value)
    least, most = _RANGES[c_type]
    if not least <= number <= most:
        raise ValueError(f"{name} is {number}, and must be from {least} to {most}")
    return number


def call(function: str, *arguments: Any) -> None:
    """A pointer is given as a contiguous array of the right type, or None."""
    parameters = _HEADER.functions[function]
    assert len(arguments) == len(parameters), function
    plain: list[float | None] = []
    for value, (c_type, name, is_pointer) in zip(arguments, parameters):
        if is_pointer:
            plain.append(None if value is None else address_of(value))
        else:
            plain.append(_whole(name, value, c_type) if c_type in _RANGES else float(value))
    check(getattr(LIBRARY, function)(*plain))


def address_of(array: Array) -> int:
    # Through the buffer it takes under half the time, but only an array that has items and can be written has one.
    return ctypes.addressof(_BYTE_OF(array)) if array.size and array.flags.writeable else int(array.ctypes.data)


def check(status: int) -> None:
    if status != 0:
        message = LIBRARY.lod_last_error().decode(errors="replace").partition(": ")[2]
        if status == CONSTANTS["LOD_OUT_OF_MEMORY"]:
            raise MemoryError(message)
        error = LodError(message)
        error.status = _STATUSES[status].lower()
        raise error


def output(function: str, *arguments: Any, count: int = 1) -> Array:
    """Calls a function whose last parameter is where it writes `count` items."""
    items = np.zeros(count, DTYPES[_HEADER.functions[function][-1].type])
    call(function, *arguments, items)
    return items


def listed(function: str, *arguments: Any, room: int = 256) -> Array:
    """Calls a function that ends in `items, capacity, count`."""
    count = np.array([room], np.uint32)
    while True:
        items = np.empty(int(count[0]), DTYPES[_HEADER.functions[function][-3].type])
        try:
            call(function, *arguments, items, len(items), count)
            return items[:count[0]]
        except LodError as error:
            if error.status != "too_small":
                raise


def choice(name: str, value: str, prefix: str, choices: tuple[str, ...]) -> int:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}, and must be one of {', '.join(choices)}")
    return CONSTANTS[prefix + value.upper()]


def settings(c_type: str, given: dict[str, Any]) -> Array:
    """The struct's defaults, with these fields replaced."""
    struct = output(f"{c_type}_default")
    fields = {field.name: field.type for field in _HEADER.structs[c_type]}
    for name, value in given.items():
        if name not in fields:
            raise TypeError(f"{name} is not one of {', '.join(fields)}")
        struct[name] = _whole(name, value, fields[name]) if fields[name] in _RANGES else float(value)
    return struct


def packed(values: Array) -> Array:
    """As C needs them: row after row, and aligned. They are only copied if they are not."""
    flags = values.flags
    return values if flags.c_contiguous and flags.aligned else values.copy(order="C")


def wholes(name: str, values: ArrayLike, c_type: str = "uint32_t") -> Array:
    """A number, or any array of them, as a flat one."""
    given = np.asarray(values).ravel()
    if given.dtype == DTYPES[c_type]:
        return packed(given)
    if given.size > 0:
        if given.dtype.kind not in "iu":
            raise TypeError(f"{name} must be whole numbers, and is of {given.dtype}")
        for extreme in (given.min(), given.max()):
            _whole(f"one of {name}", extreme, c_type)
    return given.astype(DTYPES[c_type])


def floats(name: str, values: ArrayLike, count: int) -> Array:
    """A single number stands for `count` of them."""
    given = np.asarray(values, np.float32)
    if given.shape not in ((), (count,)):
        raise ValueError(f"{name} has the shape {given.shape}, and must be a number or {count} of them")
    return packed(np.broadcast_to(given, count))


def points(name: str, values: ArrayLike, count: int | None = None, size: int = 3) -> Array:
    """Rows of `size` floats. A missing z is 0, and a single point stands for `count` of them."""
    given = np.asarray(values, np.float32)
    if given.shape == (0,):
        given = given.reshape(0, size)
    elif given.ndim == 1:
        given = np.broadcast_to(given, (1 if count is None else count, len(given)))
    if given.ndim != 2 or given.shape[1] not in (2, size) or count not in (None, len(given)):
        raise ValueError(f"{name} has the shape {np.shape(values)}, and must have ({count or 'n'}, {size})")
    return packed(given if given.shape[1] == size else np.pad(given, ((0, 0), (0, 1))))


class Owner:
    """Holds a handle until `close`, the end of a `with`, or garbage collection."""

    def __init__(self, create: str, *arguments: Any) -> None:
        self.handle = int(output(create, *arguments)[0])
        self._destroy = weakref.finalize(self, LIBRARY.lod_destroy, self.handle)

    def close(self) -> None:
        self._destroy()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} lives in the library, and cannot be copied or pickled")


def handle_of(owner: Owner | None) -> int:
    return 0 if owner is None else owner.handle
