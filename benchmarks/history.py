"""Times ingesting a repository and asking about one of its folders, each beside git itself.

python -m benchmarks.history REPO FOLDER
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measuring import WHOWORKED, Asker, store_in, timed


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repo", type=Path)
    parser.add_argument("folder")
    arguments = parser.parse_args()
    git = ["git", "-C", arguments.repo]
    with tempfile.TemporaryDirectory() as name:
        store = store_in(Path(name))
        ingest = [*WHOWORKED, "ingest", arguments.repo, "--repo", "measured/repo"]
        baseline = timed([*git, "log", "--numstat", "-M"], weigh=False).seconds
        first = timed(ingest, store, weigh=False).seconds
        without_index = store_in(Path(name) / "unindexed") | {"WHOWORKED_INDEX_SOURCE": "false"}
        unindexed = timed(ingest, without_index, weigh=False).seconds
        megabytes = timed(ingest, store_in(Path(name) / "weighed")).megabytes
        print(f"git log --numstat -M: {baseline:.1f} s")
        print(
            f"First ingest: {first:.1f} s ({first / baseline:.2f}×), {megabytes:.0f} MB with git's processes"
        )
        print(f"Without the index of files: {unindexed:.1f} s ({unindexed / baseline:.2f}×)")
        print(f"Ingest with nothing new: {median(timed(ingest, store).seconds for _ in range(3)):.2f} s")
        shortlog = (
            median(timed([*git, "shortlog", "-sn", "HEAD", "--", arguments.folder]).seconds for _ in range(3))
            * 1000
        )
        with Asker(store) as asker:
            cold, *warm = (
                asker.ask(f"/who-worked-on measured/repo {arguments.folder}")[1] for _ in range(21)
            )
        print(f"git shortlog -sn -- {arguments.folder}: {shortlog:.0f} ms")
        print(
            f"/who-worked-on: {median(warm):.0f} ms ({shortlog / median(warm):.0f}× faster); the first "
            f"time {cold:.0f} ms"
        )


if __name__ == "__main__":
    main()
