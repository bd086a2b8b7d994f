"""Runs two replicas through seeded rounds of faults, and checks that nothing was lost, doubled or leaked.

    python -m tests.support.faults [--rounds 100] [--seed 1] [--sqlite]

A round adds commits, a pull request and a contact. Sometimes a member signs in, or the clock moves on to the
next digest. The round asks for a re-ingest, and then deals a fault: a kill at any moment or while posting,
indexing, deriving, forgetting or migrating; a crash of the database; a forge or Slack that fails; posts that
show late; or a language model that hangs.
"""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.support.faults.trial import run_trial
from tests.support.postgres import Postgres

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--rounds", type=int, default=100)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--sqlite", action="store_true")
arguments = parser.parse_args()
with ExitStack() as resources:
    folder = Path(resources.enter_context(tempfile.TemporaryDirectory()))
    postgres = None if arguments.sqlite else resources.enter_context(Postgres())
    outcome = run_trial(folder, postgres, arguments.rounds, arguments.seed)
print(f"{arguments.rounds} rounds passed: {dict(outcome)}")
