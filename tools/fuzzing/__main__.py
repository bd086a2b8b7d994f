"""Looks for input that crashes a parser, or that takes more than linear time.

    python -m tools.fuzzing [--minutes 3] [--seed 1] [TARGET…]

Each place in the code is reported once. Time counts as more than linear if four times the input takes over
nine times as long, twice in a row, or if any input takes five seconds.
"""

import argparse
import gc
import random
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from domain.errors import UserError
from tools.fuzzing.mutating import mutated, stretched
from tools.fuzzing.targets import TARGETS, Target

_MOST_SECONDS, _NOTICEABLE_SECONDS, _GROWTH = 5.0, 0.04, 9


class _TooSlowError(BaseException):
    """No parser catches it."""


def _interrupt(_: int, frame: FrameType | None) -> None:
    raise _TooSlowError


def _seconds(target: Target, text: str, most: float = _MOST_SECONDS) -> float:
    # A pass of the collector would be blamed on the input.
    gc.disable()
    started = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, most)
    try:
        with suppress(UserError):
            target.run(text)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        gc.enable()
    return time.process_time() - started


def _check_growth(target: Target, of_length: Callable[[int], str]) -> None:
    """A second try has another length, since parsers remember what they have seen."""
    with suppress(_TooSlowError):
        short = _seconds(target, of_length(target.limit // 4 - 40))
        _seconds(
            target,
            of_length(target.limit - 160),
            min(_MOST_SECONDS, max(short * _GROWTH, _NOTICEABLE_SECONDS)),
        )
        return
    short = _seconds(target, of_length(target.limit // 4))
    _seconds(target, of_length(target.limit), min(_MOST_SECONDS, max(short * _GROWTH, _NOTICEABLE_SECONDS)))


def fuzz(name: str, minutes: float, seed: int) -> int:
    """Returns the number of findings."""
    target, rng, found, count = TARGETS[name], random.Random(seed), set[str](), 0
    deadline = time.process_time() + 60 * minutes
    while time.process_time() < deadline:
        count, text = count + 1, mutated(rng, target.samples)
        try:
            _seconds(target, text)
            if count % 10 == 0:
                text = (of_length := stretched(rng, text))(len(text) + 60)
                _check_growth(target, of_length)
        except (Exception, _TooSlowError) as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [
                each
                for each in frames
                if "__main__" not in each.filename and "lib/python" not in each.filename
            ]
            if (place := f"{own[-1].filename}:{own[-1].lineno}") not in found:
                found.add(place)
                print(f"{name}: {error!r} at {place} for {text!a}", flush=True)
    print(f"{name}: {count:,} inputs, {len(found)} findings", flush=True)
    return len(found)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--minutes", type=float, default=3)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    signal.signal(signal.SIGPROF, _interrupt)
    findings = sum(fuzz(name, arguments.minutes, arguments.seed) for name in arguments.targets or TARGETS)
    raise SystemExit(bool(findings))


if __name__ == "__main__":
    main()
