import pytest

from tests.support.faults.trial import run_trial
from tests.support.postgres import Postgres


@pytest.mark.slow
def test_two_replicas_survive_a_few_rounds_of_faults(tmp_path):
    # Its own server, since it restarts it.
    with Postgres() as server:
        outcome = run_trial(tmp_path, server, rounds=11, seed=1)
    assert (outcome["digests"], outcome["mentions"], outcome["kill while forgetting"]) == (6, 11, 1)
    assert outcome["sign-ins"] > 0
