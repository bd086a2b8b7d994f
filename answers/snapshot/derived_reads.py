"""The reads of what an ingest has worked out, held to the repositories that a snapshot may see."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from sqlalchemy import Connection

from answers.snapshot.directory import Person
from answers.snapshot.people import People
from answers.snapshot.repos import Repo, Repos
from domain.changelogs.entries import Entry, version_in
from domain.git.activity import Activity
from domain.highlights.releases import Release
from domain.index.postings import Records
from domain.months import TimeRange
from storage.derived import activity, areas, tallying, timeline, work
from storage.derived.areas import AreaWork
from storage.derived.derivations import derivation_of
from storage.git import notes
from storage.git.activity import first_commit_times
from storage.git.histories import History


class DerivedReads:
    def __init__(self, connection: Connection, repos: Repos, people: People) -> None:
        self._connection, self._by_history, self._person_of = connection, repos.by_history, people.by_identity
        self._history_ids = repos.history_ids

    def serial_of(self, history: History) -> int:
        """It rises whenever the history's tables are written."""
        return derivation_of(self._connection, history.id).serial

    def area_names(self, repos: Collection[Repo]) -> dict[Repo, list[str]]:
        """Each is at its area's position. A name may have to be redacted."""
        found = areas.names_of(self._connection, self._history_ids(repos))
        return {repo: found[repo.history.id] if repo.history else [] for repo in repos}

    def areas_of(self, repo: Repo) -> list[AreaWork]:
        return areas.areas_of(self._connection, repo.history.id) if repo.history else []

    def areas_and_parts_of(self, repo: Repo) -> list[AreaWork]:
        return areas.areas_and_parts_of(self._connection, repo.history.id) if repo.history else []

    def areas_with_parts(self, repo: Repo) -> set[str]:
        """Returns their keys."""
        return areas.keys_of_parents(self._connection, repo.history.id) if repo.history else set()

    def work_at(self, history: History, paths: Collection[str]) -> dict[str, Records]:
        """A folder ends in a slash, and the whole repository is the empty path."""
        return work.work_at(self._connection, history.id, paths)

    def work_among(
        self, history: History, places: tallying.Places, commit_ids: Collection[int] | None
    ) -> dict[str, Records]:
        """Adds up the work that the table does not hold: that of some commits, or on deleted files."""
        return tallying.tally_some(self._connection, history, places, commit_ids)

    def activity_of(self, people: Sequence[Person], repos: Collection[Repo] | None) -> list[Activity]:
        """Returns the people's commits in the repositories, or with None in all of them."""
        identity_ids = [id_ for person in people for id_ in person.identity_ids]
        found = []
        for own in activity.activity_of(self._connection, identity_ids, self._history_ids(repos)):
            # An ingest writes these rows just before its new commits can be seen.
            history = self._by_history[own.history_id].history
            is_live = own.records["id"] < (history.end_id if history else 0)
            found.append(own._replace(records=own.records.compress(is_live)))
        return found

    def last_active(
        self, people: Collection[Person], repos: Collection[Repo] | None = None
    ) -> dict[Person, int]:
        """The moment of each one's latest commit or review, for those who have any."""
        identity_ids = [id_ for person in people for id_ in person.identity_ids]
        return self._latest(activity.last_active(self._connection, identity_ids, self._history_ids(repos)))

    def last_active_in(self, repo: Repo) -> dict[Person, int]:
        """The same for everybody in one repository."""
        return self._latest(
            activity.last_active_in(self._connection, repo.history.id) if repo.history else {}
        )

    def timeline(self, repos: Collection[Repo], span: TimeRange) -> Iterator[Records]:
        """Yields the rows in batches, since a long span has many."""
        histories = sorted((repo.history.id, repo.history.end_id) for repo in repos if repo.history)
        ids, ends = np.array(histories, np.int64).reshape(-1, 2).T
        for rows in timeline.rows_during(self._connection, ids.tolist(), span):
            is_live = rows["id"] < ends[ids.searchsorted(rows["history"])]
            yield rows.compress(is_live & (rows["at"] >= span[0]) & (rows["at"] < span[1]))

    def releases(self, repos: Collection[Repo], span: TimeRange) -> dict[Repo, list[Release]]:
        found = timeline.releases_of(self._connection, self._history_ids(repos), span)
        return {self._by_history[id_]: own for id_, own in found.items() if own}

    def first_commits(
        self, people: Collection[Person], repos: Collection[Repo]
    ) -> dict[tuple[Repo, Person], int]:
        """The moment of each one's first in each repository."""
        identity_ids = [id_ for person in people for id_ in person.identity_ids]
        rows = first_commit_times(self._connection, identity_ids, self._history_ids(repos))
        return {
            (self._by_history[history_id], self._person_of[id_]): at
            for history_id, id_, at in sorted(rows, key=lambda row: -row[2])
        }

    def notes(self, repos: Collection[Repo], keys: Collection[int]) -> dict[int, Entry]:
        return dict(notes.notes_with_keys(self._connection, self._history_ids(repos), keys))

    def notes_of_release(self, repo: Repo, name: str) -> dict[int, Entry]:
        """A changelog may write 3.2.0 for the tag v3.2, or the other way round."""
        version = version_in(name.replace("_", "."))
        spellings = {version, f"{version}.0", version.removesuffix(".0")}
        return (
            dict(notes.notes_of_releases(self._connection, repo.history.id, spellings))
            if repo.history and version
            else {}
        )

    def titles(self, commit_ids: Collection[int]) -> dict[int, list[str]]:
        """Beside each one's subject: the title that it was merged under, and the headline in its body."""
        merged, headlines = (
            notes.merged_under(self._connection, commit_ids),
            notes.headlines_of(self._connection, commit_ids),
        )
        return {
            id_: [merged[id_].title if id_ in merged else "", headlines[id_].text if id_ in headlines else ""]
            for id_ in commit_ids
        }

    def _latest(self, by_identity: dict[int, int]) -> dict[Person, int]:
        moments = sorted((at, id_) for id_, at in by_identity.items() if at and id_ in self._person_of)
        return {self._person_of[id_]: at for at, id_ in moments}
