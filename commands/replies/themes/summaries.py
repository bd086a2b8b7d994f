"""A theme's summary, and the narrative of several."""

import re

from answers.results.common import CommitEvidence
from answers.results.themes import Theme
from commands.replies.evidence import areas_phrase
from commands.replies.people.sentences import GENERATED
from commands.replies.reply import Line, TextRun, runs_of
from commands.replies.themes.clauses import sentence_of
from domain.phrases import counted, joined, listed
from domain.themes.subjects import read_subject

GONE = "Its files have since been removed."


def summary_of(theme: Theme, clauses: int = 3, with_purpose: bool = True, has_title: bool = True) -> Line:
    if theme.generated:
        links = [
            run
            for commit in theme.commits[:clauses]
            for run in (" ", TextRun(commit.hash[:7], commit=commit))
        ]
        return [f"{theme.generated} {GENERATED}", *links]
    told, said = _distinct(theme.commits)[:clauses], theme.title if has_title else ""
    line = [*sentence_of(told, said)]
    if with_purpose and theme.purpose and (commit := theme.commits[theme.purpose[0]]) in told:
        # The quote must follow the commit that it is from.
        before, after = told[: told.index(commit) + 1], told[told.index(commit) + 1 :]
        line = [
            *sentence_of(before, said)[:-1],
            f": “{theme.purpose[1]}”",
            " " if after else "",
            *sentence_of(after, said),
        ]
    if theme.is_gone:
        line.append(f" {GONE}")
    return line


def amount_of(theme: Theme) -> str:
    areas = theme.areas if theme.areas and theme.areas.commits_there * 2 > theme.areas.commits else None
    return joined(" ", counted(len(theme.commits), "commit"), areas_phrase(areas))


def prose_of(line: Line) -> str:
    """Without its links to commits."""
    marked = "".join("\0" if run.commit else run.text for run in runs_of(line))
    return re.sub(r" \(\0\)|(?<=\()\0, | \0", "", marked)


def rest_phrase(smaller: int, upkeep: int) -> str:
    parts = [
        counted(smaller, "smaller change") if smaller else "",
        counted(upkeep, "routine or reverted commit") if upkeep else "",
    ]
    return listed([part for part in parts if part])


def _distinct(commits: tuple[CommitEvidence, ...]) -> list[CommitEvidence]:
    """Of those that differ only in their numbers, the latest stands for all."""
    by_text: dict[str, CommitEvidence] = {}
    for commit in commits:
        key = re.sub(r"(?<![\w.])v?[\d.]+", "", read_subject(commit.subject).text.casefold())
        by_text[key] = max(by_text.get(key, commit), commit, key=lambda each: each.at)
    return list(by_text.values())
