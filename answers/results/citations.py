"""The commits that a result cites."""

from collections.abc import Iterator

from answers.results.advice import Referral
from answers.results.common import CommitEvidence, Result
from answers.results.digest import Digest
from answers.results.themes import Theme

_FROM_A_THEME = 3


def commits_cited(result: Result | None) -> list[CommitEvidence]:
    """Returns each commit once. In advice the closest changes come first, and in a digest the highlights."""
    match result:
        case Digest():
            return _in_digest(result)
        case Referral():
            is_first_page = result.listed.start == 0
            closest = [each.closest for each in result.findings] if is_first_page else []
            return _once([closest, result.experts])
        case _:
            return _once(result)


def _in_digest(digest: Digest) -> list[CommitEvidence]:
    highlights = [each for news in digest.repos for each in news.highlights]
    in_areas = [each for news in digest.repos for area in news.areas for each in area.changes]
    weightiest = [each.commits[:1] for each in (*highlights, *in_areas)]
    # The question's limit caps the commits as well as the people.
    return _once([weightiest, digest.repos, digest.themes])[: digest.most_people]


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
