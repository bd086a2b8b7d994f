"""The evidence in a reply: linked commits, quoted lines, and phrases about some commits."""

import re
from collections.abc import Collection
from datetime import date

from answers.results.advice import Evidence, LastActive, QuoteEvidence, ReviewEvidence, SkillsEvidence
from answers.results.common import CommitEvidence, CommitKinds, PersonRef, PullEvidence
from commands.replies.reply import Line, TextRun, bold
from domain.git.commits import without_pull_request
from domain.months import month_of
from domain.phrases import clipped, counted, day_name, joined, listed, month_name, short_month
from domain.terms import matches_in

_SUBJECT_LENGTH = 100
_QUOTE_LENGTH = 170
# A page's month often opens by saying which month it is, and of what.
_DATED_OPENING = re.compile(
    r"(?:\w+: )?[^:.]{0,25}\b20\d\d\b(?:[^:.]{0,110}:|[^:.]{0,20}\b(?:summary|"
    r"overview)\b[^:.]{0,60}\.)\s+(?=[A-Z])"
    r"|In (?:\w+ )?20\d\d(?:-\d\d)?,\s+"
)


def name_of(person: PersonRef) -> TextRun:
    return TextRun(person.name, bold=True, member=person.member)


def away_phrase(person: PersonRef) -> str:
    """Returns an empty string for somebody who is here."""
    if not person.away_until:
        return ""
    if person.away_until == "unknown":
        return "away"
    day = date.fromisoformat(person.away_until)
    return f"away until {day.day} {day:%B}"


def activity_phrase(last_active: LastActive | None) -> str:
    if last_active is None:
        return ""
    when = month_name(month_of(last_active.at))
    return f"last active {when}" if last_active.is_recent else f"no commits since {when}"


def subject_of(commit: CommitEvidence) -> str:
    return clipped(without_pull_request(commit.subject), _SUBJECT_LENGTH) or "(no message)"


def commit_line(commit: CommitEvidence, terms: Collection[str] = (), by_day: bool = False) -> Line:
    when = f", {day_name(commit.at) if by_day else short_month(month_of(commit.at))}"
    line = [*_highlighted(subject_of(commit), terms), " (", TextRun(commit.hash[:7], commit=commit)]
    if commit.pull_number:
        line += [" in ", TextRun(f"#{commit.pull_number}", link=commit.pull_url)]
    if commit.pull_title:
        line += [" “", *_highlighted(clipped(commit.pull_title, _SUBJECT_LENGTH), terms), "”"]
    marks = (", AI-assisted" if commit.is_by_agent else "") + (", reverted" if commit.is_reverted else "")
    return [*line, f"{when}{marks})"]


def link_to(commit: CommitEvidence) -> TextRun:
    """Links to the commit's pull request if that is known, and otherwise to the commit."""
    if commit.pull_url:
        return TextRun(f"#{commit.pull_number}", link=commit.pull_url)
    return TextRun(f"#{commit.pull_number}" if commit.pull_number else commit.hash[:7], commit=commit)


def change_line(commit: CommitEvidence) -> Line:
    """Words a commit as its subject and one link, for a list that has named its person and its month."""
    return [f"{subject_of(commit)} (", link_to(commit), ", reverted)" if commit.is_reverted else ")"]


def quoted_commit(commit: CommitEvidence, names_author: bool) -> Line:
    """Words a commit briefly: its subject, and one link."""
    subject = clipped(commit.pull_title, _SUBJECT_LENGTH) if commit.pull_title else subject_of(commit)
    facts = joined(
        ", ",
        commit.author if names_author else "",
        short_month(month_of(commit.at)),
        "AI-assisted" if commit.is_by_agent else "",
        "reverted" if commit.is_reverted else "",
    )
    return [f"“{subject}” (", link_to(commit), f", {facts})"]


def pull_line(pull: PullEvidence, terms: Collection[str] = (), names_repo: bool = False) -> Line:
    by: Line = [" by ", name_of(pull.author)] if pull.author else []
    labels = f", labelled {listed(pull.labels, 4)}" if pull.labels else ""
    return [
        TextRun(f"{pull.repo if names_repo else ''}#{pull.number}", link=pull.url),
        *([" “", *_highlighted(clipped(pull.title, _SUBJECT_LENGTH), terms), "”"] if pull.title else []),
        *by,
        f" ({pull.state}{labels})",
    ]


def evidence_line(evidence: Evidence, terms: Collection[str]) -> Line:
    match evidence:
        case CommitEvidence():
            return commit_line(evidence, terms)
        case ReviewEvidence():
            return [f"{evidence.doing.capitalize()} ", *commit_line(evidence.commit, terms)]
        case PullEvidence():
            return pull_line(evidence, terms)
        case SkillsEvidence():
            return ["Skills: ", *_highlighted(", ".join(evidence.skills), evidence.terms)]
        case QuoteEvidence():
            return [
                *_quoted(evidence.sentence, evidence.terms),
                f" ({short_month(evidence.month)})" if evidence.month else "",
            ]


def gist(text: str, length: int = _QUOTE_LENGTH) -> str:
    """Returns the start of a page's text for a month, past any words that only say which month it is."""
    opening = _DATED_OPENING.match(text)
    return clipped(capitalized(text[opening.end() :] if opening else text), length)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def kinds_phrase(kinds: CommitKinds, separator: str = ", ") -> str:
    return separator.join(
        counted(count, noun) for count, noun in ((kinds.features, "feature"), (kinds.fixes, "fix")) if count
    )


def _highlighted(text: str, terms: Collection[str]) -> list[TextRun | str]:
    parts: list[TextRun | str] = []
    done = 0
    for start, end in matches_in(text, terms) if terms else ():
        parts += [text[done:start], bold(text[start:end])]
        done = end
    return [part for part in (*parts, text[done:]) if part]


def _quoted(sentence: str, terms: Collection[str]) -> Line:
    """Quotes the sentence, cut to fit around the first word that matches."""
    match_start, match_end = next(matches_in(sentence, terms), (0, 0))
    start, opening = 0, ""
    if match_end > _QUOTE_LENGTH * 0.7:
        start, opening = sentence.rfind(" ", 0, max(0, match_start - 50)) + 1 or match_start, "…"
    return [f"“{opening}", *_highlighted(clipped(sentence[start:].strip(" -\n"), _QUOTE_LENGTH), terms), "”"]
