"""Words `/who-should-review`."""

from answers.requests import ReviewersRequest
from answers.results.advice import Reviewers, ReviewState
from commands.language.grammar import quote_user_text
from commands.replies.buttons import add_paging, button, feedback_buttons, profile_buttons, reference_to
from commands.replies.evidence import pull_line
from commands.replies.notes import assumption_lines, warnings_about
from commands.replies.questions.experts import credit_for, expert_section
from commands.replies.questions.owners import owners_sections
from commands.replies.questions.places import listed_places
from commands.replies.reply import Line, Reply, Status, bold
from commands.requests.teaching import Question, SendQuestion
from domain.forges import PullState
from domain.phrases import counted, listed

_MOST_ASSUMPTIONS = 6


def reviewers_reply(advice: Reviewers) -> Reply:
    if not advice.experts and not advice.owners:
        return Reply(f"There is nobody active in {advice.repo} to suggest", Status.NOT_FOUND)
    what = advice.paths[0] if len(advice.paths) == 1 else counted(len(advice.paths), "file")
    lead = [pull_line(advice.pull)] if advice.pull else []
    if advice.topic:
        what = quote_user_text(advice.topic)
        lead.append(["I went by ", *listed_places(advice.places, advice.repo), "."])
    lead += assumption_lines(advice.assumptions[:_MOST_ASSUMPTIONS])
    if advice.pull and advice.asked:
        lead += _asked_lines(advice.asked, advice.pull.state is PullState.OPEN)
    if not advice.listed.start and any(each.covers for each in advice.experts):
        gaps = listed([area or "the top folder" for area in advice.uncovered], 4)
        verdict = (
            f"none of these people has recent work in {gaps}" if gaps else "these people cover them together"
        )
        lead.append([f"It spans several areas, and {verdict}."])
    if advice.change and not advice.pull:
        what = f"{advice.change} ({what})"
    reply = Reply(f"Who should review {what} in {advice.repo}", lead=lead, subject=advice.repo)
    author = (
        reference_to(advice.authors[0]) if len(advice.authors) == 1 and not advice.change else advice.author
    )
    reply.sections = [
        *map(expert_section, advice.experts),
        *owners_sections(advice.owners, len(advice.paths) > 1),
    ]
    reply.people = list(map(credit_for, advice.experts))
    question = Question(advice.topic or f"a review of {advice.change or what}", advice.repo, advice.paths[0])
    reply.choices = profile_buttons(each.person for each in advice.experts)
    for first in (each.person for each in advice.experts[:1] if each.person.is_in_slack):
        reply.choices.insert(0, button(f"Ask {first.name}", SendQuestion(question, reference_to(first))))
    reply.choices += feedback_buttons(question)
    reply.total_people, reply.total_commits = advice.total_people, advice.total_commits
    again = ReviewersRequest(
        () if advice.change else advice.paths,
        advice.repo,
        change=advice.change,
        author=author,
        without=advice.left_out,
    )
    add_paging(reply, advice.listed, again)
    reply.notes += warnings_about(advice.freshness)
    left_out = ["its author"] if advice.change else [person.name for person in advice.authors]
    left_out += advice.left_out
    left_out += ["you"] if advice.is_asker_left_out else []
    if advice.inactive_authors:
        left_out.append(
            f"{counted(advice.inactive_authors, 'earlier author')} with no commits in the last "
            f"year of the history"
        )
    if left_out:
        reply.notes.append(f"Left out: {listed(left_out)}.")
    return reply


def _asked_lines(asked: ReviewState, is_open: bool) -> list[Line]:
    parts = {
        "Already asked": [
            *(each.name for each in asked.people),
            *(f"the team {each}" for each in asked.teams),
        ],
        "Approved by": [each.name for each in asked.approved],
        "Reviewed by": [each.name for each in asked.commented],
    }
    lines: list[Line] = [[bold(f"{label}: "), listed(names, 8)] for label, names in parts.items() if names]
    return lines or ([["Nobody has been asked yet."]] if is_open else [])
