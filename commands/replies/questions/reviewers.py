"""Words `/who-should-review`."""

from answers.requests import ReviewersRequest
from answers.results.advice import Reviewers, ReviewState
from commands.language.grammar import quote_user_text
from commands.replies.buttons import (
    add_paging,
    ask_button,
    feedback_buttons,
    profile_buttons,
)
from commands.replies.evidence import pull_line
from commands.replies.notes import assumption_lines, warnings_about
from commands.replies.questions.experts import credit_for, expert_section
from commands.replies.questions.owners import owners_sections
from commands.replies.questions.places import listed_places
from commands.replies.reply import Line, Reply, Status, bold
from commands.requests.teaching import Question
from domain.forges import PullState
from domain.phrases import counted, listed

_MOST_ASSUMPTIONS = 6


def reviewers_reply(advice: Reviewers) -> Reply:
    if not advice.experts and not advice.owners:
        return Reply(f"There is nobody active in {advice.repo} to suggest", Status.NOT_FOUND)
    what, people = _what_changes(advice), [each.person for each in advice.experts]
    question = Question(advice.topic or f"a review of {advice.change or what}", advice.repo, advice.paths[0])
    reply = Reply(
        f"Who should review {what} in {advice.repo}",
        lead=_lead(advice),
        sections=[
            *map(expert_section, advice.experts),
            *owners_sections(advice.owners, len(advice.paths) > 1),
        ],
        choices=[*profile_buttons(people), *feedback_buttons(question)],
        subject=advice.repo,
        people=list(map(credit_for, advice.experts)),
        total_people=advice.total_people,
        total_commits=advice.total_commits,
    )
    if people and people[0].is_in_slack:
        reply.choices.insert(0, ask_button(people[0], question))
    add_paging(reply, advice.listed, _again(advice))
    reply.notes += warnings_about(advice.freshness)
    if left_out := _left_out(advice):
        reply.notes.append(f"Left out: {listed(left_out)}.")
    return reply


def _what_changes(advice: Reviewers) -> str:
    files = advice.paths[0] if len(advice.paths) == 1 else counted(len(advice.paths), "file")
    what = quote_user_text(advice.topic) if advice.topic else files
    return f"{advice.change} ({what})" if advice.change and not advice.pull else what


def _lead(advice: Reviewers) -> list[Line]:
    lead = [pull_line(advice.pull)] if advice.pull else []
    if advice.topic:
        lead.append(["I went by ", *listed_places(advice.places, advice.repo), "."])
    lead += assumption_lines(advice.assumptions[:_MOST_ASSUMPTIONS])
    if advice.pull and advice.asked:
        nobody: list[Line] = [["Nobody has been asked yet."]] if advice.pull.state is PullState.OPEN else []
        lead += _asked_lines(advice.asked) or nobody
    if not advice.listed.start and any(each.covers for each in advice.experts):
        gaps = listed([area or "the top folder" for area in advice.uncovered], 4)
        verdict = (
            f"none of these people has recent work in {gaps}" if gaps else "these people cover them together"
        )
        lead.append([f"It spans several areas, and {verdict}."])
    return lead


def _again(advice: Reviewers) -> ReviewersRequest:
    has_one_author = len(advice.authors) == 1 and not advice.change
    author = advice.authors[0].reference if has_one_author else advice.author
    paths = () if advice.change else advice.paths
    return ReviewersRequest(paths, advice.repo, change=advice.change, author=author, without=advice.left_out)


def _left_out(advice: Reviewers) -> list[str]:
    left_out = ["its author"] if advice.change else [person.name for person in advice.authors]
    left_out += advice.left_out
    if advice.is_asker_left_out:
        left_out.append("you")
    if advice.inactive_authors:
        authors = counted(advice.inactive_authors, "earlier author")
        left_out.append(f"{authors} with no commits in the last year of the history")
    return left_out


def _asked_lines(asked: ReviewState) -> list[Line]:
    parts = {
        "Already asked": [
            *(each.name for each in asked.people),
            *(f"the team {each}" for each in asked.teams),
        ],
        "Approved by": [each.name for each in asked.approved],
        "Reviewed by": [each.name for each in asked.commented],
    }
    return [[bold(f"{label}: "), listed(names, 8)] for label, names in parts.items() if names]
