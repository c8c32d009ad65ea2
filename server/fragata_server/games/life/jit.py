"""How Life's kernels use numba. Only they import this."""

import inspect
import zlib
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar, cast

import numba.extending

Function = TypeVar("Function", bound=Callable[..., Any])
_numba: Any = numba


def helper(function: Function) -> Function:
    return cast(Function, _numba.njit(function, nogil=True, forceinline=True))


def compiled(
    signature: str, *, allocates: bool = False, includes: ModuleType | None = None
) -> Callable[[Function], Function]:
    """Compiles at once, or reads numba's cache. Code that makes no arrays need not count references.

    numba renews its cache only when the function's own file changes. If the function calls into another
    module, name it in `includes`: a checksum of its source then goes into the name that is cached.
    """

    def compile_now(function: Function) -> Function:
        if includes:
            function.__qualname__ += f"_{zlib.crc32(inspect.getsource(includes).encode()):08x}"
        options = {"nogil": True, "_nrt": allocates}
        try:
            # From a read-only install numba caches in the user's own cache folder.
            return cast(Function, _numba.njit(signature, cache=True, **options)(function))
        except (RuntimeError, OSError):
            return cast(Function, _numba.njit(signature, **options)(function))

    return compile_now


def intrinsic(define: Callable[..., tuple[object, object]]) -> Any:
    """A function that writes its own LLVM instructions, where it is called."""
    return _numba.extending.intrinsic(define)


def widen(builder: Any) -> None:
    """LLVM leaves half of each AVX-512 register idle unless asked, and llvmlite's own `add` cannot ask."""
    set.add(builder.function.attributes, '"prefer-vector-width"="512"')


@intrinsic
def prefer_wide_vectors(typing_context: object) -> tuple[object, object]:
    return _numba.void(), lambda context, builder, signature, arguments: widen(builder)
