"""Words `/bus-factor person:`. It speaks of code, and never of anybody's worth."""

from answers.requests import HandOverRequest
from answers.results.bus_factor import HandOver, Holding
from commands.replies.buttons import add_paging
from commands.replies.notes import assumption_lines, source_notes
from commands.replies.ownership.bus_factor import learner_line
from commands.replies.reply import Credit, Line, Reply, Section, bold, code
from domain.phrases import counted, joined, listed

_MOST_FILES = 5


def hand_over_reply(result: HandOver) -> Reply:
    name = result.person.name
    alone = f"No file has {name} as its only active main author."
    if result.files_alone:
        alone = (
            f"{name} is the only active main author of {counted(result.files_alone, 'file')} in "
            f"{counted(result.repos_alone, 'repository')}."
        )
    owned = f"CODEOWNERS lists them in {counted(result.rules, 'rule')}." if result.rules else ""
    reply = Reply(
        joined(" in ", f"Hand-over for {name}", result.repo),
        lead=[*assumption_lines(result.assumptions), [joined(" ", alone, owned)]],
        sections=list(map(_section, result.holdings)),
        details=[
            Section([[bold(each.place)], [", ".join(each.paths)]])
            for each in result.holdings
            if each.files > _MOST_FILES
        ],
        subject=name,
        people=[
            Credit(person, 0)
            for person in dict.fromkeys(each.successor.person for each in result.holdings if each.successor)
        ],
    )
    reply.total_people = len(reply.people)
    add_paging(reply, result.listed, HandOverRequest(result.person.reference, result.repo))
    reply.share = None
    reply.notes += [
        *source_notes(result.freshness),
        "Only you can see this. It is about where knowledge of the code sits, and says nothing "
        "of anybody's worth.",
    ]
    return reply


def _section(holding: Holding) -> Section:
    if holding.other_owners is None:
        what = f"{holding.files:,} of {counted(holding.of, 'file')}" if holding.files > 1 else ""
    else:
        what = (
            f"listed owner, with {listed(holding.other_owners, 3)}"
            if holding.other_owners
            else "the only listed owner"
        )
    heading: Line = [
        bold(holding.repo),
        " · ",
        code(holding.place or "top folder"),
        f" · {what}" if what else "",
    ]
    if not holding.files:
        return Section([heading])
    successor = learner_line(holding.successor, holding.place, holding.reviewers, "take it over")
    if holding.paths == (holding.place,):
        return Section([heading, successor])
    names = [path.removeprefix(f"{holding.place.strip('/')}/") for path in holding.paths]
    return Section([heading, [listed(names, _MOST_FILES)], successor])
