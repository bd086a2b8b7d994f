"""A short, seeded run of the fuzzer. Its timing stays out of the tests."""

import random
from contextlib import suppress

import pytest

from domain.errors import UserError
from tools.fuzzing.mutating import mutated
from tools.fuzzing.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_read_or_refused_and_crashes_nothing(name):
    target, rng, read = TARGETS[name], random.Random(1), 0
    for _ in range(200):
        with suppress(UserError):
            target.run(mutated(rng, target.samples))
            read += 1
    assert read > 40
