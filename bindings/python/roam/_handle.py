"""What keeps the library's objects safe: their lifetimes, one call at a time, and errors."""
from __future__ import annotations

import threading
import warnings
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ._convert import read_text
from ._native import ffi, lib
from ._options import GETTERS
from ._values import ERROR_MEMORY, ERROR_STATE, ERROR_TEXT


class RoamError(Exception):
    """A call that the library refused. `code` is an ERROR_ constant, and `line` is that of a text, from 1, or 0."""

    def __init__(self, message: str, code: int, line: int = 0) -> None:
        super().__init__(message, code, line)
        self.code, self.line = code, line

    def __str__(self) -> str:
        return f"line {self.line}: {self.args[0]}" if self.line else str(self.args[0])


class Guard:
    """Held round every call, since C runs without the GIL. It also keeps what the library has borrowed."""

    def __init__(self) -> None:
        self.failure: BaseException | None = None  # of a callback; it is raised once C has returned
        self.is_busy = False
        self._lock = threading.RLock()
        self._loans: dict[Any, list[Any]] = {}

    def __enter__(self) -> None:
        self._lock.acquire()
        if self.is_busy:
            self._lock.release()
            raise RoamError("a callback cannot change the camera that is calling it", ERROR_STATE)
        self.is_busy = True

    def __exit__(self, *_: object) -> None:
        failure, self.failure, self.is_busy = self.failure, None, False
        self._lock.release()
        if failure is not None:
            raise failure from failure.__cause__

    @property
    @contextmanager
    def reading(self) -> Iterator[None]:
        """For a call that changes nothing, which a callback may make too."""
        with self._lock:
            was_busy, self.is_busy = self.is_busy, False
            try:
                with self:
                    yield
            finally:
                self.is_busy = was_busy

    @contextmanager
    def lending(self, keep: list[Any], *place: object) -> Iterator[None]:
        """What was lent in that place before is let go only once the call is known to have succeeded."""
        self._loans.setdefault(place, []).append(keep)
        try:
            yield
        except RoamError:
            self._loans[place].pop()
            raise
        self._loans[place] = [keep]


class Handle:
    """One of the library's objects, which is freed when nothing refers to it."""
    _kind: str

    def _adopt(self, pointer: Any, destroy: Callable[..., None], *needs: Any, guard: Guard | None = None) -> None:
        if not pointer:
            raise RoamError("out of memory", ERROR_MEMORY)
        finalizer: Any = weakref.finalize(self, destroy, pointer, *needs)
        finalizer.atexit = False  # a daemon thread may be using it
        if self.__dict__.setdefault("_memory", (pointer, finalizer))[1] is not finalizer:
            raise RoamError(f"this {type(self).__name__} has been made already", ERROR_STATE)
        self._guard = guard or Guard()

    @property
    def _pointer(self) -> Any:
        pointer, finalizer = self.__dict__.get("_memory", (None, None))
        if not (finalizer and finalizer.alive):  # a __del__ can still reach what the collector has freed
            raise RoamError(f"this {type(self).__name__} has been freed, or was never made", ERROR_STATE)
        return pointer

    def _error(self) -> Any:
        return ffi.NULL

    def _check(self, status: int) -> int:
        if status < 0:
            raise RoamError(read_text(self._error()), status)
        return status

    def _check_status(self, result: Any) -> Any:
        self._check(result.status)
        return result

    def _for_lending(self) -> Handle:
        """One that will not change."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


def checked(value: object, kind: str) -> Handle:
    if not isinstance(value, Handle) or value._kind != kind:
        raise TypeError(f"expected a {kind.removeprefix('roam_').title()}, but got {value!r:.80}")
    return value


def lent(value: object, kind: str, keep: list[Any]) -> Any:
    keep.append(checked(value, kind)._for_lending())
    return keep[-1]._pointer


@contextmanager
def holding(*handles: Handle) -> Iterator[None]:
    """Every thread takes the guards in the same order, so none waits for ever."""
    with ExitStack() as held:
        for guard in sorted({one._guard for one in handles}, key=id):
            held.enter_context(guard)
        yield


def rig_type(name: str) -> Any:
    if name not in GETTERS:
        raise RoamError(f"there is no rig or part {name!r}; there are {', '.join(GETTERS)}", ERROR_TEXT)
    return getattr(lib, GETTERS[name])()


def check_format(status: int, file_name: object) -> int:
    if status < 0:
        raise RoamError(f"{file_name}: the extension names no format of paths", status)
    return status


def check_problem(status: int, problem: Any) -> int:
    """After a success, a cause is a remark."""
    error = RoamError(read_text(problem.cause), status, problem.line)
    if status < 0:
        raise error
    if error.args[0]:
        warnings.warn(str(error), stacklevel=3)
    return status
