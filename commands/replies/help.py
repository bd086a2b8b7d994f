"""Help, made from the table of commands."""

from commands.language.follow_ups import Previous
from commands.language.periods import PERIOD_HELP
from commands.language.table import COMMANDS, Command
from commands.replies.reply import Line, Reply, Section, Status, bold, code, notice, with_code

HINT = "Paste an error or a stack trace, or name a file, a function or a topic. `help` lists the commands."
_FILTER_HELP = "`repo:`, `path:`, `since:`, `until:` and quotes remove any doubt."


def help_for(command: Command | None) -> Reply:
    if command is None:
        sections = [
            Section([[code(f"{each.name} {each.examples[0]}")], [each.summary]]) for each in COMMANDS.values()
        ]
        lead = "Mention me or send me a message, with a question or a pasted error. Or use a command:"
        closing = with_code("Add `help` to a command to see all that it can do.")
        return Reply("What you can ask", lead=[[lead]], sections=[*sections, Section([closing])])
    usages: list[Line] = [
        [code(f"{command.name} {each.synopsis}"), "\n", *with_code(each.does)]
        for each in command.listed_usages
    ]
    sections = [
        Section([[bold("For example")]], [[code(f"{command.name} {each}")] for each in command.examples]),
        Section(usages),
    ]
    if any(usage.takes_period for usage in command.usages):
        sections.append(Section([with_code(PERIOD_HELP), with_code(_FILTER_HELP)]))
    others: list[Line] = [
        [code(each.name), f" {each.summary}"] for each in COMMANDS.values() if each is not command
    ]
    sections.append(Section([[bold("Other commands")]], others))
    return Reply(command.name, lead=[[f"{command.summary}."]], sections=sections)


def no_question() -> Reply:
    return notice("Ask me who knows about something", HINT, status=Status.NOT_FOUND)


def no_judgement() -> Reply:
    return notice(
        "I do not rank people",
        "Commits say who worked on what, and nothing of anybody's worth.",
        HINT,
        status=Status.NOT_FOUND,
    )


def nothing_to_continue() -> Reply:
    return notice("There is no earlier answer here to go on from", HINT, status=Status.NOT_FOUND)


def nobody_else(previous: Previous) -> Reply:
    reply = notice(
        "That was everybody", "Other words or a wider place may find more people.", status=Status.NOT_FOUND
    )
    reply.sequel = previous
    return reply
