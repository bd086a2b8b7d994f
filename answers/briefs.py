"""What a language model is told, to write one summary. Each is from one repository, and names no author."""

from collections.abc import Iterable, Sequence

from answers.results.common import CommitEvidence
from answers.results.digest import RepoNews
from answers.results.profile import Focus, MonthWork
from domain.git.commits import without_pull_request
from domain.highlights.briefs import Brief, Form


def digest_brief(news: RepoNews) -> Brief:
    release = [f"Release: {news.release.name}"] if news.release else []
    highlights = (
        f"{each.kind.name.capitalize()}: {each.text}" for each in news.highlights if each.month is None
    )
    return Brief(Form.DIGEST, news.repo or "", (*release, *highlights))


def month_brief(month: MonthWork) -> Brief:
    return Brief(Form.MONTH, month.repo or "", (*_named("Areas", month.areas), *_subjects(month.changes)))


def person_brief(focus: Focus) -> Brief:
    areas = [*_named("Areas", focus.areas), *_named("Earlier", focus.earlier_areas)]
    return Brief(Form.PERSON, focus.repo, (*areas, *_subjects(focus.lately)))


def _named(label: str, areas: Sequence[str]) -> list[str]:
    return [f"{label}: {', '.join(areas)}"] if areas else []


def _subjects(commits: Iterable[CommitEvidence]) -> list[str]:
    return [f"- {without_pull_request(commit.subject)}" for commit in commits]
