"""The commits that a result cites."""

from collections.abc import Iterator

from answers.results.advice import Referral
from answers.results.common import CommitEvidence, Result
from answers.results.digest import Digest
from answers.results.themes import Theme

_FROM_A_THEME = 3


def commits_cited(result: Result | None) -> list[CommitEvidence]:
    """Each once, in the order of the result's fields. In advice, the closest changes come first."""
    if isinstance(result, Digest):
        highlights = [each for news in result.repos for each in news.highlights]
        rest = [each for news in result.repos for area in news.areas for each in area.changes]
        return _once([[each.commits[:1] for each in (*highlights, *rest)], result.repos, result.themes])[
            : result.most_people
        ]
    closest = (
        [each.closest for each in result.findings]
        if isinstance(result, Referral) and not result.listed.start
        else []
    )
    return _once([*closest, result.experts] if isinstance(result, Referral) else result)


def _once(value: object) -> list[CommitEvidence]:
    cited: dict[tuple[str, str], CommitEvidence] = {}
    for commit in _within(value):
        cited.setdefault((commit.repo, commit.hash), commit)
    return list(cited.values())


def _within(value: object) -> Iterator[CommitEvidence]:
    match value:
        case CommitEvidence():
            yield value
        case Theme():
            yield from value.commits[:_FROM_A_THEME]
        case Result():
            yield from _within([own for _, own in value])
        case list() | tuple():
            for each in value:
                yield from _within(each)
