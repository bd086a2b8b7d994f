"""What surrounds an answer: what was assumed, where it comes from, and what was left out."""

from collections.abc import Iterable

from answers.results.assumptions import (
    Assumption,
    Corrected,
    Deleted,
    Moved,
    NewPaths,
    NoBlame,
    NobodyCalled,
    Submodule,
    TagOffBranch,
    UnknownAuthor,
    UnknownChange,
    UnnamedLines,
)
from answers.results.common import Freshness, Uncredited
from commands.language.grammar import quote_user_text
from commands.replies.reply import Line
from domain.months import Period, month_end
from domain.phrases import counted, day_name, listed, month_name


def assumption_lines(assumptions: Iterable[Assumption]) -> list[Line]:
    return [[_sentence(each)] for each in dict.fromkeys(assumptions)]


def source_notes(freshness: Freshness) -> list[str]:
    parts, notes = [], []
    if freshness.git_until is not None:
        of = "" if freshness.histories == 1 else f" of {freshness.histories:,} repositories"
        parts.append(f"git history{of} up to {day_name(freshness.git_until)}")
    if freshness.pages_until:
        parts.append(f"{counted(freshness.pages, 'profile page')} up to {month_name(freshness.pages_until)}")
    if parts:
        notes.append(
            f"From {listed(parts)}{f', read {day_name(freshness.read_at)}' if freshness.read_at else ''}."
        )
    return notes + warnings_about(freshness)


def warnings_about(freshness: Freshness) -> list[str]:
    """Returns a note for data that is old, and one for data that is partial."""
    notes = []
    if stale := freshness.stale:
        old = f" ({counted(stale.days, 'day')} old)" if stale.days > 0 else ""
        age = f", so its data is from {day_name(stale.read_at)}{old}" if stale.read_at else ""
        notes.append(f"A source could not be refreshed{age}.")
    if freshness.shallow:
        notes.append(f"History is partial: {listed(freshness.shallow, 3)} came from a shallow clone.")
    return notes


def end_of_data(freshness: Freshness, period: Period) -> str | None:
    """Says where the data ends, if the period begins after that."""
    ends = {}
    if freshness.pages_until:
        ends[month_end(freshness.pages_until) - 1] = month_name(freshness.pages_until)
    if freshness.git_until is not None:
        ends[freshness.git_until] = day_name(freshness.git_until)
    return f"The data reaches only to {ends[max(ends)]}." if ends and period.since > max(ends) else None


def uncredited_notes(uncredited: Uncredited) -> list[str]:
    left_out = []
    if uncredited.by_robots:
        left_out.append(f"{counted(uncredited.by_robots, 'commit')} by bots and AI tools")
    if uncredited.merges:
        left_out.append(counted(uncredited.merges, "merge commit"))
    notes = [f"Left out: {listed(left_out)}."] if left_out else []
    if uncredited.unnamed_people:
        who = counted(uncredited.unnamed_people, "unnamed person")
        notes.append(f"The totals include {counted(uncredited.unnamed_commits, 'commit')} by {who}.")
    return notes


def _sentence(assumption: Assumption) -> str:
    match assumption:
        case Corrected(typed=typed, meant=meant):
            meant = quote_user_text(meant) if assumption.is_word else meant
            return f"Taking {quote_user_text(typed)} to mean {meant}."
        case Deleted(path=path, at=at):
            return f"{path} was deleted{_on(at)}."
        case Moved(path=path, to=to, at=at, later_deleted=deleted):
            moved = "mostly moved" if assumption.is_partly_elsewhere else "moved"
            fate = f", and was deleted{_on(deleted.at)}" if deleted else ""
            return f"{path} {moved} to {to or 'the top folder'}{_on(at)}{fate}."
        case Submodule(path=path, url=url, moved_to=moved_to):
            now_at = f" It is now at {moved_to}." if moved_to else ""
            return (
                f"{path} is a submodule{f' of {url}' if url else ''}. Commits here only move its "
                f"pointer.{now_at}"
            )
        case NewPaths(paths=paths):
            names = listed([quote_user_text(path) for path in paths], 3)
            are_new = f"{names} {'is' if len(paths) == 1 else 'are'} new"
            if assumption.is_folder_known:
                return f"{are_new}, so I went by the folder."
            return f"{are_new}, folder and all, so the evidence is weak."
        case TagOffBranch(tag=tag):
            return f"{tag} is on another branch, and only the default branch is counted."
        case NobodyCalled(typed=typed):
            return f"Nobody is called {quote_user_text(typed)}, so that leaves nobody out."
        case UnknownChange(typed=typed):
            return f"I have no change {typed}, so I went by the other words."
        case UnknownAuthor():
            return "I do not know that author, so this goes by the files alone."
        case UnnamedLines(lines=lines):
            return f"Most of these lines ({lines:,}) are by somebody who is not named."
        case NoBlame():
            return "I could not run git blame on those lines, so this goes by the whole file."


def _on(moment: int | None) -> str:
    return f" on {day_name(moment)}" if moment else ""
