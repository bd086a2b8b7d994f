"""How many of a release's first five highlights are in its changelog, when the changelog is hidden.

    python -m benchmarks.highlights REPO... [--keep FOLDER] [--releases 30] [--show]

The labels are the changes that a changelog tells of under features, fixes or changes. The release notes are
then taken out of a copy of the store. Each repository is measured with weights that are fitted on the others.
Only releases of 20 commits or more count. The base rate is the share of all their commits that have a label.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from sqlalchemy import delete

from answers.asking import ask
from answers.requests import DigestRequest
from answers.resolving.tags import commits_between_tags
from answers.snapshot.access import Asker, Operator
from answers.snapshot.catalog import Catalog
from answers.snapshot.reads import Lookups
from answers.snapshot.snapshot import Snapshot
from benchmarks.cuts import name_of
from benchmarks.questions.store import store_of
from commands.replies.digest.post import digest_post
from domain.highlights import consequence
from domain.highlights.kinds import ChangeKind
from domain.months import ALL_TIME, wall_clock
from ingest.deriving.updating import derive
from storage import tables
from storage.database import Database
from tools.fitting.consequence import Labelled, fit, labelled_in

_FIRST = 5
_FEWEST_COMMITS = 20


def measure(
    snapshot: Snapshot, labelled: Labelled, most: int, shows: bool
) -> Iterator[tuple[int, int, int, int]]:
    """For each release: its highlights that have a label, all of those, and the same for its commits."""
    repo = snapshot.repos.by_history[labelled.history_id]
    releases = snapshot.reads.derived.releases([repo], ALL_TIME.time_range)[repo]
    own = [
        each
        for each in releases
        if each.is_tag and each.size % 1 and each.size > 2 and each.at <= labelled.until
    ]
    for release in reversed(own):
        digest = ask(
            snapshot, DigestRequest((repo.address.full_name,), release=release.name, with_themes=False)
        )
        commits = snapshot.reads.commits_by_id(
            commits_between_tags(snapshot, repo, digest.period, [])
        ).values()
        if len(commits) < _FEWEST_COMMITS or min(each.at for each in commits) < labelled.since:
            continue
        first = [each for each in digest_post(digest).post.highlights if each.kind is not ChangeKind.RELEASE][
            :_FIRST
        ]
        hits = [each.commits[0].hash in labelled.hashes for each in first]
        for each, is_hit in zip(first, hits, strict=True) if shows else ():
            print(f"  {release.name} {'+' if is_hit else '-'} {each.kind.name.lower()}: {each.text}")
        yield sum(hits), len(hits), sum(each.sha in labelled.hashes for each in commits), len(commits)
        if not (most := most - 1):
            return


def without_notes(store: Path, copy: Path, history_id: int) -> Database:
    database = Database(f"sqlite:///{shutil.copy(store, copy)}")
    with database.write() as connection:
        connection.execute(delete(tables.release_notes))
        connection.execute(delete(tables.derivations))
    derive(database, history_id)
    return database


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repos", nargs="+", type=Path, metavar="REPO")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the store here for the next run")
    parser.add_argument("--releases", type=int, default=30)
    parser.add_argument("--show", action="store_true", help="print each highlight")
    arguments, rates = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary) / "store"
        database = store_of(arguments.repos, folder).database
        database.empty_log()
        labelled = {name: labelled_in(database, name) for name in map(name_of, arguments.repos)}
        for number, (name, own) in enumerate(labelled.items()):
            consequence.fitted().clear()
            consequence.fitted().update(fit([each for each in labelled.values() if each is not own]))
            hidden = without_notes(folder / "whoworked.db", Path(temporary) / f"{number}.db", own.history_id)
            with Catalog(hidden, wall_clock, Lookups()).open(Operator(), Asker()) as snapshot:
                rows = list(measure(snapshot, own, arguments.releases, arguments.show))
            hits, highlights, told, commits = map(sum, zip(*rows, strict=True))
            rates.append(hits / highlights)
            print(
                f"{name}: {rates[-1]:.0%} of {highlights} highlights in {len(rows)} releases; "
                f"base rate {told / commits:.0%}",
                flush=True,
            )
    print(f"Mean: {fmean(rates):.0%}")


if __name__ == "__main__":
    main()
