"""What a language model is told, to write one summary. Each is from one repository, and names no author."""

from collections.abc import Iterable, Sequence

from answers.results.common import CommitEvidence
from answers.results.profile import Focus, MonthWork
from answers.results.themes import Theme
from domain.git.commits import without_pull_request
from domain.themes.briefs import Brief, Form

_COMMITS_OF_A_THEME = 12


def theme_brief(theme: Theme) -> Brief:
    return Brief(Form.THEME, theme.repo, _lines([theme], _COMMITS_OF_A_THEME))


def month_brief(month: MonthWork) -> Brief:
    return Brief(Form.MONTH, month.repo or "", (*_named("Areas", month.areas), *_subjects(month.changes)))


def person_brief(focus: Focus) -> Brief:
    areas = [*_named("Areas", focus.areas), *_named("Earlier", focus.earlier_areas)]
    return Brief(Form.PERSON, focus.repo, (*areas, *_subjects(focus.lately)))


def _named(label: str, areas: Sequence[str]) -> list[str]:
    return [f"{label}: {', '.join(areas)}"] if areas else []


def _subjects(commits: Iterable[CommitEvidence]) -> list[str]:
    return [f"- {without_pull_request(commit.subject)}" for commit in commits]


def _lines(themes: Iterable[Theme], most: int) -> tuple[str, ...]:
    lines = []
    for theme in themes:
        lines.append(f"Theme: {theme.title}")
        lines += [f"- {without_pull_request(commit.subject)}" for commit in theme.commits[:most]]
        lines += [f"Reason: {theme.purpose[1]}"] if theme.purpose else []
    return tuple(lines)
