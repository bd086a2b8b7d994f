"""Sets glibc's allocator up for a process that answers questions."""

import ctypes
from contextlib import suppress

# By their numbers in malloc.h.
_ARENA_MAX, _MMAP_THRESHOLD, _TRIM_THRESHOLD = -8, -3, -1
_OPTIONS = {
    # With a heap for each thread, what one frees no other uses, and that doubles our size.
    _ARENA_MAX: 1,
    # Asking the system anew for each array takes a fifth of a question's time.
    _MMAP_THRESHOLD: 8 << 20,
    _TRIM_THRESHOLD: 32 << 20,
}


def tune_allocator() -> None:
    with suppress(AttributeError):
        for option, value in _OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


def release_free_memory() -> None:
    """A burst leaves gaps in the heap, which glibc keeps unless it is told."""
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
