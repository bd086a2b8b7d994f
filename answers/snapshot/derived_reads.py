"""The reads of what an ingest has worked out, held to the repositories that a snapshot may see."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from answers.snapshot.directory import Person
from answers.snapshot.people import People
from answers.snapshot.repos import Repo, Repos
from domain.git.activity import Activity
from storage.derived import activity, areas
from storage.derived.areas import AreaWork


class DerivedReads:
    def __init__(self, connection: Connection, repos: Repos, people: People) -> None:
        self._connection, self._by_history, self._person_of = connection, repos.by_history, people.by_identity

    def areas_of(self, repos: Collection[Repo], with_parts: bool = False) -> dict[Repo, list[AreaWork]]:
        """Each is at its position. A name may have to be redacted."""
        found = areas.areas_of(self._connection, self._history_ids(repos), with_parts)
        return {repo: found[repo.history.id] if repo.history else [] for repo in repos}

    def activity_of(self, people: Sequence[Person], repos: Collection[Repo] | None) -> list[Activity]:
        """None stands for every repository."""
        identity_ids = [id_ for person in people for id_ in person.identity_ids]
        found = []
        for own in activity.activity_of(self._connection, identity_ids, self._history_ids(repos)):
            # An ingest writes these rows just before its new commits can be seen.
            history = self._by_history[own.history_id].history
            found.append(
                own._replace(records=own.records[own.records["id"] < (history.end_id if history else 0)])
            )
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

    def _latest(self, by_identity: dict[int, int]) -> dict[Person, int]:
        moments = sorted((at, id_) for id_, at in by_identity.items() if at and id_ in self._person_of)
        return {self._person_of[id_]: at for at, id_ in moments}

    def _history_ids(self, repos: Collection[Repo] | None) -> Collection[int]:
        return self._by_history if repos is None else [repo.history.id for repo in repos if repo.history]
