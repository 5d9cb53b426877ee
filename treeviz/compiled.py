"""Compile plain loops with numba, on first use, so that importing treeviz stays quick."""

import functools
import inspect
import pickle
import threading
import zlib
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

P = ParamSpec("P")
R = TypeVar("R")

Array = NDArray[Any]
Out = Annotated[Array, "written by the kernel"]

# Kernels allocate nothing, so numba need not count references to their arrays.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_helpers: list[Callable[..., Any]] = []
_compiled: dict[tuple[object, object], Callable[..., Any]] = {}
_compiling = threading.Lock()
_interpreted: ContextVar[Collection[object]] = ContextVar("interpreted", default=())


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Let the kernels of the same folder call a function. From Python it stays a plain function."""
    _helpers.append(function)
    return function


@helper
def at(index: Any) -> Any:
    """An index that numba need not check for being negative."""
    return np.uint64(index)


@helper
def scrambled(word: Any) -> Any:
    """SplitMix64's last step."""
    word = (word ^ word >> at(30)) * at(0xBF58476D1CE4E5B9)
    word = (word ^ word >> at(27)) * at(0x94D049BB133111EB)
    return word ^ word >> at(31)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function once for each type of its first array, and cache the machine code on disk."""

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        if function in _interpreted.get():
            return function(*args, **kwargs)
        key = function, getattr(args[0], "dtype", None)
        if key not in _compiled:
            with _compiling:
                _compiled[key] = _compiled.get(key) or _compile(function, args)
        return _compiled[key](*args, **kwargs)

    return call


def is_ready(wanted: Callable[..., Any]) -> bool:
    """Whether this process has yet paid for loading a kernel, or for compiling it."""
    return any(function is inspect.unwrap(wanted) for function, _ in list(_compiled))


@contextmanager
def interpreting(*kernels: Callable[..., Any]) -> Iterator[None]:
    """Runs these as plain Python, on this thread. On a small input that takes far less time than compiling them."""
    token = _interpreted.set([*map(inspect.unwrap, kernels)])
    try:
        yield
    finally:
        _interpreted.reset(token)


def _compile(function: Callable[..., R], args: tuple[Any, ...]) -> Callable[..., R]:
    import numba
    from numba.extending import register_jitable

    if numba.config.DISABLE_JIT:
        return function
    while _helpers:
        register_jitable(forceinline=True, **_OPTIONS)(_helpers.pop())

    def widest_type(value: Any, parameter: inspect.Parameter) -> Any:
        kind = numba.typeof(value)
        if not isinstance(kind, numba.types.Array) or parameter.annotation is Out:
            return kind
        # A user's matrix of numbers is read in place, whichever way it is laid out.
        layout = "A" if kind.ndim == 2 and kind.dtype == numba.float64 else "C"
        return kind.copy(readonly=True, layout=layout)

    signature = tuple(map(widest_type, args, inspect.signature(function).parameters.values()))
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # neither the installation nor the user's home can be written to
        dispatcher.enable_caching()
        dispatcher._cache._cache_file = _CheckedFiles(dispatcher._cache._cache_file, function)
    try:
        dispatcher.compile(signature)
    except OSError:
        if not dispatcher.signatures:  # otherwise only saving failed, as on a full disk
            raise
    dispatcher.disable_compile()
    return dispatcher


class _CheckedFiles:
    """numba's cache files for one kernel, with damage taken for absence.

    numba itself raises on a file that was cut short, and runs whatever machine code a spoiled one holds.
    """

    def __init__(self, files: Any, function: Callable[..., Any]) -> None:
        self._files = files
        # numba does not notice an edit to a helper in another file, so the checksum covers all that may hold one.
        folder = Path(inspect.getfile(function)).parent
        self._source = b"".join(map(Path.read_bytes, [Path(__file__), *sorted(folder.glob("*.py"))]))

    def load(self, key: Hashable) -> Any:
        with suppress(Exception):  # a damaged pickle can raise anything
            checksum, content = self._files.load(key)
            if checksum == self._checksum(content):
                saved_key, code = pickle.loads(content)
                return code if saved_key == key else None
        return None

    def save(self, key: Hashable, code: Any) -> None:
        from numba.core.serialize import dumps

        content = dumps((key, code))
        entry = self._checksum(content), content
        try:
            self._files.save(key, entry)
        except Exception:  # saving first reads the index, so start a new one
            self._files.flush()
            self._files.save(key, entry)

    def _checksum(self, content: bytes) -> int:
        return zlib.crc32(content, zlib.crc32(self._source))
