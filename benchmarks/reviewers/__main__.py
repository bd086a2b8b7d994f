"""How often a real reviewer is among the three that are suggested.

    python -m benchmarks.reviewers REPO [--pulls FOLDER] [--days-before 180]

The history is cut some days before its end. The next 400 reviewed changes of at most ten files are asked
about by their files and author. Reviews come from trailers, or with --pulls from a folder of GitHub's pull
requests, each a JSON file with `pull` and the timeline's `events`. "Busiest" names those with most reviews
among the 200 reviewed changes before the cut. Neither names the author.
"""

import argparse
import tempfile
import time
from pathlib import Path

from answers.asking import ask
from answers.results.advice import Reviewers
from answers.snapshot.access import Asker, Operator
from answers.snapshot.catalog import Catalog
from answers.snapshot.reads import Lookups
from benchmarks.backtest import TOP
from benchmarks.cuts import history_up_to, store_at
from benchmarks.measuring import percentile
from benchmarks.reviewers.pulls import serve_until
from benchmarks.reviewers.questions import Reviewed, askable, busiest, cut_of, people_among, reviewed_commits
from domain.forges import ForgeKind, Selection
from domain.months import wall_clock
from ingest.options import ForgeAccess, IngestOptions
from ingest.run.work import ConnectOrganization, perform
from storage.database import Database
from tests.support.forges.github import TOKEN, FakeGitHub


def report(database: Database, earlier: list[Reviewed], later: list[Reviewed]) -> None:
    ours, theirs, times = 0, 0, []
    with Catalog(database, wall_clock, Lookups()).open(Operator(), Asker()) as snapshot:
        most_reviews = busiest(snapshot, earlier)
        for change in later:
            real, authors = people_among(snapshot, change.reviewers), people_among(snapshot, [change.author])
            started = time.perf_counter()
            result = ask(snapshot, change.request(snapshot.repos.all[0].name))
            times.append((time.perf_counter() - started) * 1000)
            ours += isinstance(result, Reviewers) and any(
                snapshot.people.get(each.person.id) in real for each in result.experts
            )
            theirs += not real.isdisjoint([each for each in most_reviews if each not in authors][:TOP])
    print(
        f"{len(later)} changes: whoworked {ours / len(later):.1%}, busiest "
        f"{theirs / len(later):.1%}; p95 {percentile(times, 0.95):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repo", type=Path)
    parser.add_argument("--pulls", type=Path, metavar="FOLDER")
    parser.add_argument("--days-before", type=int, default=180)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the store here for the next run")
    arguments = parser.parse_args()
    repo, (moment, cut) = arguments.repo, cut_of(arguments.repo, arguments.days_before)
    with tempfile.TemporaryDirectory() as name:
        folder = (arguments.keep or Path(name)).resolve()
        if not arguments.pulls:
            earlier, later = reviewed_commits(repo, cut, 5000), reviewed_commits(repo, f"{cut}..HEAD")
            report(store_at(repo, cut, folder, index_source=False), earlier, askable(later))
            return
        with FakeGitHub(folder) as github:
            earlier, later = serve_until(
                github, arguments.pulls, repo, history_up_to(repo, cut, folder), moment
            )
            database = Database(f"sqlite:///{name}/connected.db")
            options = IngestOptions(Path(name), forges={ForgeKind.GITHUB: ForgeAccess(github.url, TOKEN)})
            work = ConnectOrganization(
                label="Connect", forge=ForgeKind.GITHUB, login="measured", selection=Selection()
            )
            if failed := perform(database, options, work, wall_clock(), lambda *_: None).failed:
                raise SystemExit(failed[0].cause)
        report(database, earlier, askable(later))


if __name__ == "__main__":
    main()
