"""A profile's numbers, and what its pages say beside those."""

from answers.questions.people.collaborators import collaborators_of
from answers.questions.people.contributor import Contributor
from answers.questions.people.reviews import review_summary
from answers.questions.people.skills import languages_of, without_repeats
from answers.results.common import CommitKinds
from answers.results.profile import Figures, PageNetwork
from answers.snapshot.snapshot import Snapshot
from domain.months import add_months, months_between
from domain.pages.model import Network
from domain.people.redaction import REDACTED

_TREND_MONTHS = 12


def figures_of(work: Contributor) -> Figures:
    snapshot, pages = work.snapshot, work.pages.values()
    spellings = sorted({(identity.name, identity.email) for identity in work.person.identities})
    return Figures(
        identities=tuple(spellings) if snapshot.shows_addresses else (),
        kinds=CommitKinds(features=work.features, fixes=work.fixes),
        lines=work.lines,
        feature_share=_percent(work.features, work.features + work.fixes),
        assisted_share=_percent(int(work.commits.rows["is_assisted"].sum()), len(work.commits)),
        active_months=len(work.by_month),
        trend=_trend(work),
        languages=without_repeats(*(page.languages for page in pages), languages_of(work.everything)),
        reviews=review_summary(snapshot, work.reviews),
        collaborators=tuple(map(snapshot.person_ref, collaborators_of(work))),
        network=next((_network(snapshot, page.network) for page in pages if page.network), None),
        quality=next((page.quality for page in pages if page.quality), None) if snapshot.is_private else None,
    )


def _percent(part: int, whole: int) -> int | None:
    return int(100 * part / whole + 0.5) if whole else None


def _trend(work: Contributor) -> tuple[tuple[str, int], ...]:
    if not work.months:
        return ()
    last = work.months[0].month
    months = months_between(max(work.months[-1].month, add_months(last, 1 - _TREND_MONTHS)), last)
    return tuple((month, work.by_month[month]) for month in months)


def _network(snapshot: Snapshot, network: Network) -> PageNetwork:
    redactor = snapshot.people.redactor
    members = (
        name
        for name in dict.fromkeys(network.members)
        if name != REDACTED and not redactor.person([(name, "")])
    )
    return PageNetwork(**network.model_dump(exclude={"members"}), members=tuple(members))
