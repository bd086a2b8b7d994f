"""Says why somebody is named for a path."""

from collections.abc import Sequence

from answers.catalog import View
from answers.directory import Person
from answers.evidence import commit_line, credit, name_of
from answers.framing import profile_button
from answers.path_experts import PathExpert
from answers.ranking import is_active
from answers.results import Answer, Line, Section
from profiles.months import month_of
from profiles.phrases import counted, listed, month_name
from storage import activity
from storage.histories import History

_EXAMPLES = 2


def last_commits(view: View, history: History) -> dict[Person, int]:
    """When each person last wrote or co-authored a commit in the repository."""
    totals = view.cache.get(history, "totals", lambda: activity.all_time_totals(view.connection, history))
    shared = view.cache.get(history, "co-authors", lambda: activity.co_authorship(view.connection, history))
    moments = [(total.last_at, total.identity_id) for total in totals] + [(row[3], row[1]) for row in shared]
    return {view.directory.by_identity[identity_id]: at for at, identity_id in sorted(moments)}


def activity_phrase(last_at: int, newest: int) -> str:
    when = month_name(month_of(last_at))
    return f"last active {when}" if is_active(last_at, newest) else f"no commits since {when}"


def describe_experts(
    view: View, history: History, experts: Sequence[PathExpert], paths: Sequence[str], answer: Answer
) -> None:
    last = last_commits(view, history)
    reasons = [_reason(expert, paths, history.last_at) for expert in experts]
    examples = [sorted(work, key=lambda id_: (-work[id_][1], -id_))[:_EXAMPLES] for _, work in reasons]
    commits = activity.commits_by_id(view.connection, [id_ for ids in examples for id_ in ids])
    for expert, (reason, _), ids in zip(experts, reasons, examples, strict=True):
        heading: Line = [
            name_of(view, expert.person),
            f" · {activity_phrase(last[expert.person], history.last_at)}",
        ]
        answer.sections.append(Section([heading, [reason]], [commit_line(view, commits[id_]) for id_ in ids]))
        answer.people.append(credit(expert.person, len(direct_commits(expert))))
        answer.choices.append(profile_button(expert.person))


def direct_commits(expert: PathExpert) -> dict[int, tuple[int, float]]:
    return {id_: facts for work in expert.direct.values() for id_, facts in work.items()}


def _reason(
    expert: PathExpert, paths: Sequence[str], newest: int
) -> tuple[str, dict[int, tuple[int, float]]]:
    """The reason, and the commits that it speaks of."""
    work = direct_commits(expert)
    if work:
        latest = max(at for at, _ in work.values())
        names = listed([_short(path, paths) for path in expert.direct], 4)
        covers = "" if len(paths) == 1 else f"Covers {len(expert.direct)} of {len(paths)}: "
        when = "in" if len(work) == 1 else "the latest in"
        reason = f"{covers}{counted(len(work), 'commit')} to {names}, {when} {month_name(month_of(latest))}."
        is_weak = (len(work) == 1 and len(paths) == 1) or not is_active(latest, newest)
        return f"Weak evidence: {reason[0].lower()}{reason[1:]}" if is_weak else reason, work
    folder = max(expert.nearby, key=lambda each: (each != "", len(expert.nearby[each]), each), default="")
    work = expert.nearby.get(folder, {})
    where = f"nearby, in {folder}" if folder else "elsewhere in the repository"
    return f"Weak evidence: {counted(len(work), 'recent commit')} {where}.", work


def _short(path: str, paths: Sequence[str]) -> str:
    name = path.rpartition("/")[2]
    return name if sum(other.rpartition("/")[2] == name for other in paths) == 1 else path
