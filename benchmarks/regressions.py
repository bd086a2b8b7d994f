"""How often the commit that a fix blames is among the first three suspects.

    python -m benchmarks.regressions REPO [--tags PATTERN] [--releases 30] [--keep FOLDER]

A fix that says "Regression from <hash>" or the like is asked about by its subject, with the two releases
around the blamed commit. Only fixes from a later release count, and the store ends at the second of the two,
so that it holds neither the fix nor anything written with hindsight.
"""

import argparse
import re
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from answers.asking import ask
from answers.requests import ChangeQuestion, ChangesRequest
from answers.results.suspects import Suspects
from answers.snapshot.access import Asker, Operator
from answers.snapshot.catalog import Catalog
from answers.snapshot.reads import Lookups
from benchmarks.cuts import git, name_of, store_at
from domain.git.commits import without_pull_request
from domain.months import Period, wall_clock

_BLAME = re.compile(
    r"(?:regress\w+|follow-?up|broken|introduced|caused|^fixes:)\s+(?:\w+\s+){0,3}?([0-9a-f]{7,40})\b",
    re.I | re.M,
)


class Regression(NamedTuple):
    fix: str
    subject: str
    blamed: str


def regressions_in(repo: Path, newest: int = 15_000) -> Iterator[Regression]:
    records = git(repo, "log", f"-{newest}", "--no-merges", "-z", "--format=%H%n%s%n%b").split("\0")[:-1]
    by_start = {sha[:7]: sha for sha in git(repo, "rev-list", "HEAD").split()}
    for sha, subject, body in (record.split("\n", 2) for record in records):
        blamed = {by_start[each[:7]] for each in _BLAME.findall(body) if each[:7] in by_start}
        if len(blamed) == 1 and not subject.startswith("Revert"):
            yield Regression(sha, without_pull_request(subject), *blamed)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repo", type=Path)
    parser.add_argument("--tags", default="*", metavar="PATTERN", help="that releases match")
    parser.add_argument("--releases", type=int, default=30, help="how many of the latest")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the stores here for the next run")
    arguments = parser.parse_args()
    repo, ranks, sizes = arguments.repo, [], []
    tags = git(repo, "tag", "--merged", "HEAD", "--sort=creatordate", "--list", arguments.tags).split()
    regressions = list(regressions_in(repo))
    with tempfile.TemporaryDirectory() as temporary:
        for first, last in pairwise(tags[-arguments.releases - 1 :]):
            between = set(git(repo, "rev-list", f"{first}..{last}").split())
            own = [each for each in regressions if each.blamed in between and each.fix not in between]
            if not own:
                continue
            database = store_at(
                repo,
                git(repo, "rev-parse", f"{last}^{{commit}}"),
                (arguments.keep or Path(temporary)).resolve(),
            )
            period = Period(label="between the releases", tags=(first, last))
            with Catalog(database, wall_clock, Lookups()).open(Operator(), Asker()) as snapshot:
                for each in own:
                    result = ask(
                        snapshot,
                        ChangesRequest(ChangeQuestion.SUSPECTS, each.subject, name_of(repo), period=period),
                    )
                    found = (
                        [one.commit.hash for one in result.suspects] if isinstance(result, Suspects) else []
                    )
                    ranks.append(found.index(each.blamed) if each.blamed in found else len(between))
                    sizes.append(len(between))
            database.close()
    first, in_three = (sum(rank < most for rank in ranks) / len(ranks) for most in (1, 3))
    print(f"{len(ranks)} regressions, each among {sum(sizes) / len(sizes):.0f} commits on average")
    print(f"The blamed commit: {first:.1%} first, {in_three:.1%} in three")


if __name__ == "__main__":
    main()
