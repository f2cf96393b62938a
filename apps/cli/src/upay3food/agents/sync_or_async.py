"""One context manager for `with` and `async with`, over blocking work."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Generic, TypeVar

_Held = TypeVar("_Held")
_Blocking = TypeVar("_Blocking")
_Awaiting = TypeVar("_Awaiting")


class SyncOrAsyncContext(Generic[_Blocking, _Awaiting]):
    """Wraps a blocking context manager for both `with` and `async with`. It can be entered only once."""

    def __init__(
        self,
        work: AbstractContextManager[_Held],
        blocking: Callable[[_Held], _Blocking],
        awaiting: Callable[[_Held], _Awaiting],
    ) -> None:
        self._stack = ExitStack()
        self._in_turn = threading.Lock()
        self._used = False
        self._blocking: Callable[[], _Blocking] = lambda: blocking(self._open(work))
        self._awaiting: Callable[[], _Awaiting] = lambda: awaiting(self._open(work))

    def __enter__(self) -> _Blocking:
        return self._blocking()

    def __exit__(self, *_: object) -> None:
        self._close()

    async def __aenter__(self) -> _Awaiting:
        try:
            return await asyncio.to_thread(self._awaiting)
        except asyncio.CancelledError:
            # The thread cannot be cancelled, so what it opens has to be closed after it.
            await self.__aexit__()
            raise

    async def __aexit__(self, *_: object) -> None:
        await asyncio.shield(asyncio.to_thread(self._close))

    def _open(self, work: AbstractContextManager[_Held]) -> _Held:
        with self._in_turn:
            if self._used:
                raise RuntimeError("this context manager has been used; make another")
            self._used = True
            return self._stack.enter_context(work)

    def _close(self) -> None:
        with self._in_turn:
            self._used = True
            self._stack.close()
