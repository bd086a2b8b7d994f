"""Every command, described once. Help, the app manifest and the command reference follow from this."""

from typing import NamedTuple

from answers.results import Answer, Line, Section, bold, code, with_code


class Usage(NamedTuple):
    arguments: str
    does: str

    @property
    def verb(self) -> str:
        return "" if self.arguments.startswith(("<", "[")) else self.arguments.split()[0]


class Command(NamedTuple):
    name: str
    summary: str
    usages: tuple[Usage, ...]
    examples: tuple[str, ...]

    @property
    def verbs(self) -> list[str]:
        return [usage.verb for usage in self.usages if usage.verb]


WORKED_ON = Command(
    "/who-worked-on",
    "Who worked on a repository, folder or file, and what they did",
    (
        Usage(
            "<repo> [path] [period]", "People by commits. Text that names no repository is taken as a topic"
        ),
    ),
    ("acme/rocket", "rocket src/engine last 90 days", "rocket v1.0..v2.0"),
)
KNOWS = Command(
    "/who-knows",
    "Who to ask about a topic or path, and why",
    (Usage("<topic or path> [in <repo>] [period]", "People by recent, substantial, relevant work"),),
    ("windows builds", "src/engine in rocket", '"build in docker" repo:acme/rocket'),
)
SHOULD_REVIEW = Command(
    "/who-should-review",
    "Who should review a change to these files",
    (Usage("<repo> <path>…", "Active people who know the files, beside any listed code owners"),),
    ("rocket src/engine/pump.c docs/pump.md",),
)
CONTRIBUTOR = Command(
    "/contributor",
    "A person's profile",
    (
        Usage("<name, login, address, @mention or me> [period]", "Their repositories, skills and activity"),
        Usage("history <name> [period]", "Their work month by month"),
        Usage("link <name>", "Asks an admin to confirm that this contributor is you"),
        Usage("opt-out", "Takes you out of every answer, digest and export"),
        Usage("opt-in", "Undoes that"),
    ),
    ("Ada Quill", "me last month"),
)
BUS_FACTOR = Command(
    "/bus-factor",
    "Where knowledge rests on few people",
    (Usage("<repo> [path]", "The truck factor, the thinly held folders, and who could learn each"),),
    ("rocket", "rocket src"),
)
DIGEST = Command(
    "/contributor-digest",
    "A month's work, now or in this channel every month",
    (
        Usage(
            "[repo or owner/*]… [month]", "A digest now; by default of everything, for the last full month"
        ),
        Usage("subscribe [repo or owner/*]… [day:1] [hour:9] [tz:Europe/Oslo]", "Posts it here every month"),
        Usage("unsubscribe [repo or owner/*]…", "Stops those repositories, or the whole digest"),
        Usage("list", "This channel's digest, and when the next one comes"),
    ),
    ("acme/* May 2025", "subscribe acme/rocket day:2 hour:10"),
)
ADMIN = Command(
    "/contributor-admin",
    "Manage sources and people (admins only)",
    (
        Usage("reingest [source]", "Reads every source again, or one"),
        Usage("add <path or URL> [repo:OWNER/NAME]", "Registers a source and reads it"),
        Usage("remove <source>", "Removes a source and its data, after you confirm"),
        Usage("sources", "Lists the sources"),
        Usage("status", "Last and next runs, failures, deliveries and recent admin actions"),
        Usage("merge <person> and <person>", "Makes two people one. Alone, lists likely pairs"),
        Usage("split <person, address or spelling>", "Separates an identity, or lists a person's identities"),
        Usage("bot <name> [off]", "Marks a bot, or with `off` a person"),
        Usage("corrections", "Lists the merges, splits and bot marks"),
        Usage("undo [number]", "Undoes one of those; by default the latest"),
        Usage("forget <name>", "Erases a person for good, after you confirm"),
        Usage("link <@member> <name>", "Links a member to a contributor. Alone, lists the requests"),
        Usage("unlink <@member> [name]", "Removes a member's links, or declines a request"),
        Usage("allow [#channel] [off]", "Lets the bot post in a channel shared with another organization"),
    ),
    ("add https://git.example.com/acme/rocket.git", 'merge "Ada Quill" and aquill'),
)
COMMANDS = {
    command.name: command
    for command in (WORKED_ON, KNOWS, SHOULD_REVIEW, CONTRIBUTOR, BUS_FACTOR, DIGEST, ADMIN)
}

PERIOD_HELP = (
    "Periods: `May 2025`, `2025-05`, `2025`, `Q2 2025`, `last month`, `last 90 days`, `since March`, "
    "`2025-03..2025-05`, or two tags as `v1.0..v2.0`."
)
FILTER_HELP = "`repo:`, `path:`, `since:`, `until:` and quotes remove any doubt."


def help_for(command: Command | None) -> Answer:
    if command is None:
        sections = [
            Section([[code(f"{each.name} {each.examples[0]}")], [each.summary]]) for each in COMMANDS.values()
        ]
        closing = with_code("Add `help` to a command for more. You can also mention me or send me a message.")
        return Answer("What you can ask", sections=[*sections, Section([closing])])
    usages: list[Line] = [
        [code(f"{command.name} {each.arguments}"), "\n", *with_code(each.does)] for each in command.usages
    ]
    sections = [
        Section(usages),
        Section([[bold("For example")]], [[code(f"{command.name} {x}")] for x in command.examples]),
    ]
    if "[period]" in command.usages[0].arguments:
        sections.append(Section([with_code(PERIOD_HELP), with_code(FILTER_HELP)]))
    others: list[Line] = [
        [code(each.name), f" {each.summary}"] for each in COMMANDS.values() if each is not command
    ]
    sections.append(Section([[bold("Other commands")]], others))
    return Answer(command.name, lead=[[f"{command.summary}."]], sections=sections)
