"""Words the answers that are particular commits."""

from answers.requests import ChangeQuestion, ChangesRequest, KnowsRequest, QuestionRequest
from answers.results.changes import Author, Change, Changes, Uncited
from commands.language.grammar import quote_user_text
from commands.replies.buttons import add_paging, button, profile_button
from commands.replies.evidence import commit_line, name_of, pull_line
from commands.replies.notes import assumption_lines, source_notes
from commands.replies.questions.experts import expert_section
from commands.replies.questions.places import listed_places, location
from commands.replies.reply import Credit, Line, Reply, Section, Status, bold, code
from domain.phrases import clipped, counted, day_name, joined, listed

_MOST_REVIEWERS = 8
_FIRST_MENTION = "The first commit that mentions {}"
_TITLES = {
    None: ("Who made {}", "No person made {}"),
    ChangeQuestion.LAST: ("Who last changed {}", "No commit matches {}"),
    ChangeQuestion.FIRST: ("Who began {}", "No commit matches {}"),
    ChangeQuestion.CHANGES: ("What changed in {}", "Nobody changed {}"),
    ChangeQuestion.REVERTS: ("Who reverted {}", "No revert matches {}"),
    ChangeQuestion.WHY: ("What the commits say of {}", "No commit explains {}"),
}


def changes_reply(result: Changes) -> Reply:
    about = quote_user_text(result.about) if result.about and result.question else result.about
    what = joined(" ", joined(" in ", about, result.path, result.repo) or "anything", result.period.label)
    is_answered = bool(result.authors or result.uncited or result.pull)
    # Without a file or a folder to go by, only the wording of commits is known.
    is_by_words = (
        result.question is ChangeQuestion.FIRST and is_answered and not (result.path or result.places)
    )
    if_answered, if_not = _TITLES[result.question]
    title = _FIRST_MENTION if is_by_words else if_answered if is_answered else if_not
    reply = Reply(
        title.format(what),
        Status.OK if is_answered else Status.NOT_FOUND,
        [
            *([pull_line(result.pull)] if result.pull else []),
            *_where(result),
            *assumption_lines(result.assumptions),
        ],
        sections=[_section(author, result) for author in result.authors if author.changes],
        subject=result.path or result.about or result.repo,
        people=[Credit(author.person, author.commits) for author in result.authors],
        total_people=result.total_people,
        total_commits=result.total_commits,
    )
    if result.uncited:
        reply.lead.append(_uncited(result.uncited, result.question))
    if result.question is ChangeQuestion.CHANGES and result.authors:
        reply.lead.append([_totals(result)])
    if result.reviewers:
        names = listed([person.name for person in result.reviewers], _MOST_REVIEWERS)
        reply.sections.append(Section([[bold("Reviewed by: "), names]]))
    if result.others:
        reply.sections.append(Section([[bold("Who else knows these files")]]))
        reply.sections += map(expert_section, result.others)
        reply.people += [Credit(each.person, each.commits) for each in result.others]
    reply.choices = [profile_button(person) for person, *_ in reply.people]
    if result.elsewhere:
        reply.notes.append(f"There is also a {result.about} in {listed(result.elsewhere, 3)}.")
        reply.choices += [
            button(name, KnowsRequest(result.about, name), replaces=True) for name in result.elsewhere[:3]
        ]
    if is_answered:
        add_paging(reply, result.listed, _again(result))
    reply.notes += source_notes(result.freshness)
    return reply


def _totals(result: Changes) -> str:
    totals = f"{counted(result.total_commits, 'commit')} by {counted(result.total_people, 'person')}"
    if result.cap is None:
        return f"{totals}."
    if result.cap < result.total_commits:
        return f"{totals}. The list is drawn from the latest {result.cap:,}."
    return f"At least {totals}: I stopped counting there."


def _again(result: Changes) -> QuestionRequest:
    if result.question is None:
        return KnowsRequest(result.about, result.repo)
    return ChangesRequest(result.question, result.about, result.repo, result.path, result.period)


def _where(result: Changes) -> list[Line]:
    if not result.places or result.path:
        return []
    if result.question is None:
        ending = " and more." if len(result.places) > 3 else "."
        return [["It changes ", *listed_places(result.places, result.repo), ending]]
    first = result.places[0]
    return [["This points to ", code(location(first)), f" in {first.repo}."]]


def _uncited(uncited: Uncited, question: ChangeQuestion | None) -> Line:
    which = {ChangeQuestion.LAST: "The very latest", ChangeQuestion.FIRST: "The very first", None: "It"}
    opening = (
        f"{which.get(question, 'The nearest commit')} is by {uncited.robot or 'somebody who is not named'}"
    )
    if uncited.commit:
        return [f"{opening}: ", *commit_line(uncited.commit, by_day=True)]
    return [f"{opening}, on {day_name(uncited.at)}."]


def _section(author: Author, result: Changes) -> Section:
    amount = joined(
        ", ",
        counted(author.commits, "commit") if author.commits else "",
        f"{author.co_authored:,} co-authored" if author.co_authored else "",
    )
    repos = {change.commit.repo for change in author.changes} - {result.repo}
    heading: Line = [name_of(author.person), f" · {joined(' in ', amount, listed(sorted(repos)))}"]
    return Section([heading], [line for change in author.changes for line in _lines(change, result)])


def _lines(change: Change, result: Changes) -> list[Line]:
    lines = [commit_line(change.commit, result.terms, by_day=True)]
    if change.explanation:
        lines.append(
            [f"“{clipped(change.explanation, 400 if result.question is ChangeQuestion.WHY else 200)}”"]
        )
    elif result.question is ChangeQuestion.WHY:
        lines.append(["Its message gives no reason."])
    if change.undoes:
        lines.append([f"It undoes {change.undoes.author}'s ", *commit_line(change.undoes, by_day=True)])
    return lines
