"""The briefs whose summaries a repository's digests and profiles would show."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from answers.briefs import digest_brief, month_brief, person_brief
from answers.questions.digest.coverage import Coverage
from answers.questions.digest.digest import digest_of
from answers.questions.people.contributor import Contributor
from answers.questions.people.focus import focus_of
from answers.questions.people.months import months_of
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.highlights.briefs import Brief
from domain.months import FOREVER, Period, add_months, month_of, month_start

_RECENT_MONTHS = 3


def digest_briefs(snapshot: Snapshot, repo: Repo, periods: Iterable[Period]) -> Iterator[Brief]:
    """One highlight says all that there is to say."""
    for period in periods:
        for news in digest_of(snapshot, Coverage([repo.address.full_name]), period).repos:
            yield from [brief] if len((brief := digest_brief(news)).lines) > 1 else []


def people_briefs(snapshot: Snapshot, repo: Repo) -> Iterator[Brief]:
    """Yields briefs for those who were at work in the last few months, and for those months."""
    first_month = add_months(month_of(repo.newest), 1 - _RECENT_MONTHS)
    for person in _authors_since(snapshot, repo, month_start(first_month)):
        work = Contributor(snapshot, person, repo=repo)
        # A newcomer has no work until their commits have been worked out.
        if work.told and len((focus := focus_of(work, repo)).lately) > 1:
            yield person_brief(focus)
        months = months_of(work, [tally for tally in work.months if tally.month >= first_month])
        yield from (month_brief(each) for each in months if len(each.changes) > 1 and not each.prose)


def _authors_since(snapshot: Snapshot, repo: Repo, since: int) -> list[Person]:
    """The latest first."""
    latest: dict[Person, int] = defaultdict(int)
    for total in snapshot.reads.author_totals(repo.history, (since, FOREVER)) if repo.history else ():
        person = snapshot.people.by_identity[total.identity_id]
        latest[person] = max(latest[person], total.last_at)
    return sorted((person for person in latest if person.is_named), key=lambda each: (-latest[each], each.id))
