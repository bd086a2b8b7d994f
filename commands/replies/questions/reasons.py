"""Says why somebody is named."""

from answers.results.advice import (
    AlikeWork,
    Doing,
    Expert,
    LinesWritten,
    Named,
    OnPage,
    Proposing,
    Reason,
    ReviewedAuthor,
    WorkDone,
)
from commands.replies.evidence import away_phrase, capitalized
from commands.replies.reply import Line, TextRun, code
from domain.months import month_of
from domain.phrases import counted, listed, month_name

_VERBS = {Doing.WROTE: "made", Doing.UPDATED: "made", Doing.REVIEWED: "reviewed", Doing.MERGED: "merged"}


def reason_line(expert: Expert, most: int | None = None) -> Line:
    """Words their weightiest reasons as a sentence without its full stop. A repeated path is "it"."""
    runs: list[TextRun | str] = []
    known_path = None
    for reason in expert.reasons[:most]:
        runs += ["; " if runs else "", *_clause(reason, expert.repo, known_path)]
        known_path = reason.path if isinstance(reason, WorkDone) else known_path
    first, *rest = [run for run in runs if run] or [""]
    return [capitalized(first) if isinstance(first, str) else first, *rest]


def in_brief(expert: Expert, known_path: str | None) -> str:
    """Returns a few words to stand in brackets after their name."""
    is_a_contact = isinstance(expert.reasons[0], Named)
    if away := away_phrase(expert.person):
        return f"named contact, {away}" if is_a_contact else away
    if expert.last_active and not (expert.last_active.is_recent or is_a_contact):
        return f"until {month_name(month_of(expert.last_active.at))}"
    match expert.reasons[0]:
        case WorkDone(doing=doing, path=path, changes=changes):
            what = {Doing.REVIEWED: f"reviewed {changes:,}", Doing.MERGED: f"merged {changes:,}"}.get(doing)
            place = path.rpartition("/")[2] or expert.repo
            where = "" if path == known_path else f"{'in' if what else 'to'} {place}"
            return f"{what or counted(changes, 'change')} {where}".strip()
        case AlikeWork(commits=commits, may_be_more=may_be_more):
            return "related commits" if may_be_more else counted(commits, "related commit")
        case LinesWritten(lines=lines):
            return counted(lines, "line")
        case Proposing(count=count):
            return counted(count, "open pull request")
        case ReviewedAuthor():
            return "reviews this author"
        case OnPage():
            return "profile page"
        case Named():
            return "named contact"


def _clause(reason: Reason, repo: str, known_path: str | None) -> Line:
    match reason:
        case Named(subject=subject, by=by):
            how = "at their own request" if reason.is_own_word else f"by {by or 'an admin'}"
            return [f"named as the contact for {subject}, {how}"]
        case WorkDone():
            return _work_clause(reason, repo, known_path)
        case AlikeWork(commits=commits, latest_at=at):
            least = "at least " if reason.may_be_more else ""
            return [f"wrote {least}{counted(commits, 'commit')} about this, {_latest(commits, at)}"]
        case LinesWritten(lines=lines, of=of, latest_at=at):
            some = f"all {of} lines" if lines >= of else f"{lines} of these {of} lines"
            return [f"wrote {'this line' if of == 1 else some}, {_latest(lines, at)}"]
        case ReviewedAuthor(changes=changes):
            return [f"reviewed {counted(changes, 'change')} by this author"]
        case OnPage(words=words):
            return [f"their profile page for {repo} has {listed([f'“{word}”' for word in words], 4)}"]
        case Proposing(count=count):
            return [f"has {counted(count, 'open pull request')} about this in {repo}"]


def _work_clause(work: WorkDone, repo: str, known_path: str | None) -> Line:
    noun = "update" if work.doing is Doing.UPDATED else "routine change" if work.is_routine else "change"
    verb = "co-wrote" if work.co_authored == work.changes else _VERBS[work.doing]
    if work.doing not in (Doing.WROTE, Doing.UPDATED) or work.is_routine:
        amount = counted(work.changes, noun)
    elif work.changes < work.of:
        amount = f"{work.changes:,} of the {counted(work.of, noun)}"
    else:
        amount = {1: f"the only {noun}", 2: f"both {noun}s"}.get(work.of, f"all {counted(work.of, noun)}")
    if work.is_nearby:
        where: Line = ["nearby, in ", code(work.path)] if work.path else [f"elsewhere in {repo}"]
    else:
        where = ["to it"] if work.path == known_path else ["to ", code(work.path) if work.path else repo]
    shared = f" ({work.co_authored:,} as co-author)" if 0 < work.co_authored < work.changes else ""
    return [f"{verb} {amount} ", *where, f"{shared}, {_latest(work.changes, work.latest_at)}"]


def _latest(count: int, at: int) -> str:
    return f"{'in' if count == 1 else 'the latest in'} {month_name(month_of(at))}"
