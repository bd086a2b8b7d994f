"""Words the changes that are worth a look. It never says that anybody is at fault."""

from dataclasses import replace

from answers.requests import ChangesRequest, KnowsRequest
from answers.results.suspects import Suspect, Suspects, SuspectTie
from commands.language.grammar import is_pasted
from commands.replies.buttons import LONGEST_TOPIC, add_paging, button
from commands.replies.evidence import quoted_commit
from commands.replies.notes import assumption_lines, warnings_about
from commands.replies.reply import Credit, Line, Reply, Section, Status, code, plain
from commands.requests.layout import Layout, Medium
from domain.phrases import clipped, counted, joined, listed

_CHANGES_SHOWN = 3
_LEADS = {
    SuspectTie.LINE: "changed a line of the trace in ",
    SuspectTie.FUNCTION: "changed the function in ",
    SuspectTie.FILE: "changed ",
}


def suspects_reply(result: Suspects, request: ChangesRequest, layout: Layout) -> Reply:
    where = f"{joined(' in ', result.path, result.repo)}, {result.window}"
    about = request.about
    if is_pasted(about) or len(about) > LONGEST_TOPIC:
        about = joined(" ", clipped(result.topic, LONGEST_TOPIC), *(each.path for each in result.places[:2]))
    lead, who_to_ask = assumption_lines(result.assumptions), KnowsRequest(about, result.repo, result.path)
    if result.unnamed:
        lead.append([f"I leave out {counted(result.unnamed, 'change')} by somebody who is not named."])
    if not result.suspects:
        none_near = f"None of its {counted(result.changes, 'change')} is near that."
        lead.append([none_near if result.changes else "It has no changes then."])
        return Reply(
            f"I found no change worth a look in {where}",
            Status.NOT_FOUND,
            lead,
            choices=[button("Who to ask", who_to_ask)],
        )
    count = len(result.suspects) if layout.medium is Medium.DATA else _CHANGES_SHOWN
    shown, rest = result.suspects[:count], result.suspects[count:]
    reply = Reply(
        f"Changes worth a look in {where}",
        lead=lead,
        sections=[Section([], list(map(_line, shown)))],
        details=[Section([], list(map(_line, rest)))] if rest else [],
        notes=[
            f"The nearest of {counted(result.changes, 'change')}, which is no proof.",
            *warnings_about(result.freshness),
        ],
        choices=[button("Who to ask", who_to_ask)],
        subject=result.topic or result.path or result.repo,
        people=_credits(result),
        total_people=result.total_people,
        total_commits=result.listed.total,
    )
    listed_now = result.listed.model_copy(update={"end": result.listed.start + len(shown)})
    add_paging(reply, listed_now, replace(request, about=about, repo=result.repo, otherwise=None))
    return reply


def _credits(result: Suspects) -> list[Credit]:
    by_author: dict[int, Credit] = {}
    for each in result.suspects:
        if each.author:
            before = by_author.get(each.author.id, Credit(each.author, 0, reason=plain(_line(each))))
            by_author[each.author.id] = before._replace(commits=before.commits + 1)
    return list(by_author.values())


def _line(suspect: Suspect) -> Line:
    line = [*quoted_commit(suspect.commit, names_author=True)]
    if suspect.lead is SuspectTie.DEPENDENCY:
        line.append(" bumped a dependency")
    elif suspect.path and suspect.lead in _LEADS:
        line += [f" {_LEADS[suspect.lead]}", code(suspect.path.rpartition("/")[2])]
    reviewers = listed([each.name for each in suspect.reviewers], 2)
    facts = [
        f"Reviewed by {reviewers}" if reviewers else "",
        f"First in {suspect.release}" if suspect.release else "",
    ]
    return [*line, *(f". {fact}" for fact in facts if fact)]
