"""One question's view of the store, and the only ways from it into a result."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from answers.results.common import CommitEvidence, Freshness, PersonRef, PullEvidence, Staleness
from answers.snapshot.access import Asker, Audience, Operator, Principal, VisibleSet, is_admin
from answers.snapshot.directory import Person
from answers.snapshot.people import People
from answers.snapshot.pull_reads import PullRequest
from answers.snapshot.reads import Reads
from answers.snapshot.repos import Card, Repo, Repos
from answers.snapshot.teachings import Teachings
from domain.clues.references import own_pull_request
from domain.highlights.briefs import Brief
from domain.months import DAY
from domain.people.redaction import Redacted
from domain.scrubbing import scrub
from domain.terms import TopicWord, terms_in
from storage.forges.pulls import number_of
from storage.git.activity import CommitRow

Shared = TypeVar("Shared")


@dataclass(frozen=True)
class _SizedResult(Generic[Shared]):
    result: Shared
    rows: int  # that would take as much memory

    def __len__(self) -> int:
        return self.rows


@dataclass(frozen=True)
class Snapshot:
    """Holds only what both principal and audience may see. In it, somebody who opted out has no name."""

    principal: Principal
    audience: Audience
    now: int
    repos: Repos
    people: People
    reads: Reads
    visible: VisibleSet
    teachings: Teachings

    @property
    def is_private(self) -> bool:
        return isinstance(self.audience, Asker)

    @property
    def shows_addresses(self) -> bool:
        return self.is_private and isinstance(self.principal, Operator)

    @property
    def audience_kind(self) -> tuple[bool, bool]:
        """All that a cached `PersonRef` depends on."""
        return self.is_private, self.shows_addresses

    @property
    def askers(self) -> list[Person]:
        """The contributors that the asker is linked to."""
        return self.people.linked_to(self.principal.user_id) if self.principal.user_id else []

    @property
    def own_names(self) -> list[str]:
        """The asker may be told who they are, even after opting out."""
        return (
            [self.people.unmasked().get(person.id).name for person in self.askers] if self.is_private else []
        )

    def people_for_admin(self) -> People:
        """With the names of those who opted out, whom an admin must be able to correct and forget."""
        if not (is_admin(self.principal) and self.is_private):
            raise PermissionError("Only an admin's private action may name those who opted out.")
        return self.people.unmasked()

    def shared(
        self, what: Hashable, repos: Sequence[Repo], work: Callable[[], Shared], size: Callable[[Shared], int]
    ) -> Shared:
        """A result about these repositories alone is worked out once a minute, for all who see them."""

        def load() -> _SizedResult[Shared]:
            return _SizedResult(result := work(), size(result))

        seen = tuple((repo.id, repo.name) for repo in repos), frozenset(self.repos.hidden_pages)
        key = what, seen, self.audience_kind, self.now // 60, self.reads.summaries_written()
        return self.reads.cached_per_revision(key, load).result

    def redact(self, text: str) -> Redacted:
        return self.people.redactor.redact(text)

    def generated(self, brief: Brief) -> Redacted | None:
        """What a language model wrote from exactly this brief."""
        text = self.reads.summary(brief.key) if self.reads.shows_generated else None
        return self.redact(text) if text else None

    def person_ref(self, person: Person) -> PersonRef:
        return PersonRef(
            id=person.id,
            name=person.name,
            emails=tuple(person.emails) if self.shows_addresses else (),
            login=person.login,
            member=person.user_id if self.is_private and not person.deactivated else None,
            is_in_slack=person.user_id is not None and not person.deactivated,
            away_until=self.teachings.away_until(person),
        )

    def cite_pull(self, pull: PullRequest) -> PullEvidence:
        is_told = pull.author is None or bool(pull.author.name)
        return PullEvidence(
            repo=pull.repo.name,
            number=pull.number,
            url=pull.repo.pull_url(pull.number),
            state=pull.state,
            title=self.redact(scrub(pull.title) if is_told else ""),
            labels=tuple(map(self.redact, pull.labels if is_told else ())),
            author=self.person_ref(pull.author) if pull.author and pull.author.name else None,
        )

    def can_cite(self, commit: CommitRow) -> bool:
        """Its hash would lead to an author who is not named."""
        return bool(self.people.by_identity[commit.author_id].name)

    def cite(self, commit: CommitRow, pull: PullRequest | None = None) -> CommitEvidence:
        """`pull` is its pull request, where the title is wanted."""
        repo = self.repos.by_history[commit.history_id]
        number = (
            number_of(commit.pull_id) if commit.pull_id and repo.forge else own_pull_request(commit.subject)
        )
        return CommitEvidence(
            repo=repo.name,
            hash=commit.sha,
            subject=self.redact(commit.subject),
            at=commit.at,
            author=self.people.by_identity[commit.author_id].name or None,
            url=repo.commit_url(commit.sha),
            is_by_agent=commit.is_by_agent,
            is_reverted=commit.is_reverted,
            pull_number=number,
            pull_url=repo.pull_url(number) if number else None,
            pull_title=self.cite_pull(pull).title if pull else None,
        )

    def cite_for(
        self, commit: CommitRow, pull: PullRequest | None, words: Sequence[TopicWord]
    ) -> CommitEvidence:
        """Cites a commit, with its pull request's title where only that has one of the words."""
        unshown = terms_in(pull.title) - terms_in(commit.subject) if pull else set()
        return self.cite(commit, pull if any(word.is_in(unshown) for word in words) else None)

    def freshness(self, repos: Collection[Repo], cards: Collection[Card] = ()) -> Freshness:
        """Says how recent the repositories' histories and the cards are."""
        histories = {repo.name: repo.history for repo in repos if repo.history and repo.history.size}
        source_ids = {history.source_id for history in histories.values()} | {
            card.source_id for card in cards
        }
        read_at = (source.succeeded_at or 0 for source in self.repos.sources_with(source_ids))
        return Freshness(
            histories=len(histories),
            git_until=max((history.last_at for history in histories.values()), default=None),
            pages=len({card.page_id for card in cards}),
            pages_until=max((card.last for card in cards), default=None),
            read_at=max(read_at, default=0) or None,
            stale=self.staleness(source_ids),
            shallow=tuple(sorted(name for name, history in histories.items() if history.shallow)),
        )

    def reach(self, repos: Collection[Repo] | None) -> Freshness:
        """Of all that was searched, for an answer that found nothing. None stands for every repository."""
        searched = self.repos.all if repos is None else repos
        return self.freshness(searched, [card for repo in searched for card in repo.cards])

    def staleness(self, source_ids: Collection[int]) -> Staleness | None:
        """Describes the source that has been failing longest, if any is failing."""
        failing = [
            source.succeeded_at or 0 for source in self.repos.sources_with(source_ids) if source.failures
        ]
        return (
            Staleness(read_at=min(failing) or None, days=(self.now - min(failing)) // DAY)
            if failing
            else None
        )
