"""Every command, described once. Parsing, access, help, the manifest and the reference follow from this."""

from enum import Enum, auto
from typing import NamedTuple


class Needs(Enum):
    """Who may use it in Slack. The operator may use anything."""

    NOTHING = auto()
    MEMBER = auto()
    ADMIN = auto()


class Usage(NamedTuple):
    """One way to use a command, and one line of its help. The first with a verb sets the rules for it."""

    verb: str  # empty for the command by itself
    arguments: str  # as help shows them. Nothing parses this
    does: str
    needs: Needs = Needs.MEMBER
    is_question: bool = False  # it only reads, and its reply may be shown to others
    takes_period: bool = False
    options: tuple[str, ...] = ()  # such as `day:`
    confirms: bool = False  # it asks before it acts
    runs_bare: bool = False  # with nothing after the command, it runs instead of giving help
    is_listed: bool = True  # otherwise only buttons and plain words lead to it

    @property
    def synopsis(self) -> str:
        return f"{self.verb} {self.arguments}".strip()


class Command(NamedTuple):
    name: str
    summary: str
    usages: tuple[Usage, ...]
    examples: tuple[str, ...]

    @property
    def verbs(self) -> list[str]:
        return list(dict.fromkeys(usage.verb for usage in self.usages if usage.verb))

    @property
    def listed_usages(self) -> list[Usage]:
        return [usage for usage in self.usages if usage.is_listed]

    def usage(self, verb: str) -> Usage | None:
        return next((usage for usage in (*self.usages, HELP) if usage.verb == verb), None)

    def __reduce__(self) -> str:
        """Commands are compared by identity, so another process must find its own by the variable's name."""
        return next(name for name, value in globals().items() if value is self)


def _question(
    arguments: str, does: str, verb: str = "", takes_period: bool = False, options: tuple[str, ...] = ()
) -> Usage:
    return Usage(verb, arguments, does, is_question=True, takes_period=takes_period, options=options)


def _for_admins(verb: str, arguments: str, does: str, confirms: bool = False) -> Usage:
    return Usage(verb, arguments, does, Needs.ADMIN, confirms=confirms)


def _for_buttons(verb: str, does: str) -> Usage:
    return Usage(verb, "", does, options=("person",), is_listed=False)


# Every command has it.
HELP = Usage("help", "", "Shows its usage and examples", Needs.NOTHING, is_question=True)

WORKED_ON = Command(
    "/who-worked-on",
    "Who worked on a repository, folder, file or change, and what they did",
    (
        _question(
            "<repo> [path] [period]",
            "People by commits, and who to ask now. Text that names no repository is taken as a topic",
            takes_period=True,
            options=("order", "show"),
        ),
        _question("<repo> [path or area] show:areas", "A repository's areas, and who to ask about each"),
        _question("<owner/*>", "An organization's repositories, and who to ask about each"),
        _question(
            "<hash, pull request, ticket or name from code>", "Who made that change, or wrote that code"
        ),
        _question("<place or words> order:<last or first>", "The latest or the earliest change"),
        _question(
            "<place or words> show:<changes, reverts or why>",
            "The commits, the reverts, or the reasons given",
        ),
        _question(
            "<anything> show:suspects [period or two tags]",
            "The changes that may have broken what you describe",
        ),
    ),
    ("acme/rocket", "rocket src/engine last 90 days", "rocket v1.0..v2.0", "#128", "pump.c order:last"),
)
KNOWS = Command(
    "/who-knows",
    "Who to ask about anything, and why",
    (
        _question(
            "<anything> [in <repo>] [not:<person>]… [period]",
            "Who looks after the code that your text is about. Takes words, a path, an error, a trace or a "
            "name from code",
            takes_period=True,
            options=("person", "not", "show", "first"),
        ),
        _question(
            "<anything> person:<name> [show:<still or right>]",
            "Whether that person knows the subject, still works on it, or is the one to ask",
        ),
        _question("<anything> show:reasons", "Why each person is named, with their commits"),
        _question("<name from code or lines> show:authors", "Who wrote that code, even if they have gone"),
    ),
    ("windows builds", "src/engine in rocket", "start_pump() not:Ada", '"build in docker" repo:acme/*'),
)
SHOULD_REVIEW = Command(
    "/who-should-review",
    "Who should review a pull request, or a change to these files",
    (
        _question(
            "<repo> <path>… [author:<person or address>]",
            "Active people who review or write the files, beside any listed code owners",
            options=("author", "about", "not"),
        ),
        _question('about:"<words>"', "Reviewers for the files that some words lead to"),
        _question(
            "<pull request or hash>",
            "Reviewers for a change, with who is asked already and which owners are missing",
        ),
    ),
    ("rocket#128", "rocket src/engine/pump.c docs/pump.md author:aquill"),
)

CONTRIBUTOR = Command(
    "/contributor",
    "A person's profile",
    (
        _question(
            "<name, login, address, @mention or me> [period]",
            "What a person works on, and what to ask them about",
            takes_period=True,
            options=("show",),
        ),
        _question("<name> show:now", "What a person is working on now"),
        _question("<name> [period] show:statistics", "A person's totals, chart, languages and collaborators"),
        _question("<name> [period] show:commits", "All of a person's commits"),
        _question("<name> [period]", "A person's work, month by month", takes_period=True, verb="history"),
        _question("<name>", "Who is on a connected forge's team", verb="team"),
        Usage(
            "ask-me",
            "<repo [path] or words>",
            "Makes you the contact for some code or a topic, though an admin may have to agree. "
            "With no words, lists what you are the contact for",
        ),
        Usage(
            "not-me",
            "<repo [path] or words>",
            "Stops suggesting you for some code or a topic. Your history stays",
        ),
        Usage("away", "[until <date>]", "Marks you as away, so that others come first"),
        Usage("back", "", "Marks you as here again"),
        _for_buttons("take-back", "Undoes one's own `ask-me` or `not-me`"),
        _for_buttons("suggest-contact", "Asks somebody whether to become the contact"),
        _for_buttons("send-question", "Puts a question to somebody"),
        _for_buttons("decline-question", "Answers that with “not me”"),
        _for_buttons("was-helpful", "Counts an answer as helpful"),
        _for_buttons("was-wrong", "Counts an answer as wrong"),
        _for_buttons("report-question", "Shows a question to the admins"),
        _for_buttons("withdraw-question", "Withdraws a reported question"),
        Usage("connect", "", "Ties you to your GitHub account, so that you see its private repositories"),
        Usage("link", "<name>", "Asks an admin to confirm that this contributor is you", Needs.NOTHING),
        Usage("opt-out", "", "Takes you out of every answer, digest and export", Needs.NOTHING),
        Usage("opt-in", "", "Undoes your opt-out", Needs.NOTHING),
    ),
    ("Ada Quill", "me last month"),
)
BUS_FACTOR = Command(
    "/bus-factor",
    "Where knowledge rests on few people",
    (
        _question(
            "<repo> [path] [show:<orphaned or solo>]",
            "The truck factor, the thinly held folders, and who could learn each",
            options=("show", "person"),
        ),
        _question(
            "<owner/*>", "Each of an organization's repositories, by its truck factor, the lowest first"
        ),
        _question(
            "person:<name> [repo or owner/*]",
            "In private: the code that only that person knows, or that CODEOWNERS gives them, "
            "and who could take it over",
        ),
        _question(
            "<repo> [show:file]",
            "Compares CODEOWNERS with the real work, and proposes lines or a whole file",
            verb="owners",
            options=("show",),
        ),
    ),
    ("rocket src", "acme/*", 'person:"Ada Quill"', "owners rocket"),
)

DIGEST = Command(
    "/contributor-digest",
    "What happened, now or in this channel every week, month or quarter",
    (
        Usage(
            "",
            "[repo or owner/*]… [path:<folder>] [team:<name>] [period]",
            "A digest now; by default of everything, for the last full month",
            is_question=True,
            takes_period=True,
            options=("team", "release", "show"),
            runs_bare=True,
        ),
        _question("<repo> <version>", "What a release brought, since the release before it"),
        _question("<repo> [period] show:changes", "All the commits of a period"),
        Usage(
            "subscribe",
            "[repo or owner/*]… [path:<folder>] [team:<name>] [every:<week, month or quarter>] "
            "[day:1] [hour:9] [tz:Europe/Oslo]",
            "Posts a digest in this channel, by default every month, and shows you a preview",
            options=("every", "day", "hour", "tz", "timezone", "team"),
        ),
        Usage(
            "unsubscribe",
            "[repo or owner/*]…",
            "Takes those repositories out of this channel's digest. With none, ends the digest",
            options=("team",),
        ),
        Usage("list", "", "This channel's digest, and when the next one comes"),
    ),
    ("acme/* May 2025", "rocket 3.2", "subscribe acme/rocket day:2 hour:10"),
)
ADMIN = Command(
    "/contributor-admin",
    "Manage sources and people (admins only)",
    (
        _for_admins("reingest", "[source]", "Reads all the sources again, or the one that you name"),
        _for_admins("add", "<path or URL> [repo:OWNER/NAME]", "Registers a source and reads it"),
        _for_admins("remove", "<source>", "Removes a source and its data, after you confirm", confirms=True),
        _for_admins(
            "connect",
            "<github or gitea> <organization> [include:<pattern>]… [exclude:<pattern>]… [forks] [archived]",
            "Reads an organization's repositories, and keeps up with it",
        ),
        _for_admins(
            "disconnect",
            "<github or gitea> <organization>",
            "Removes a connected organization and its data, after you confirm",
            confirms=True,
        ),
        _for_admins("sources", "", "Lists the repositories, pages and organizations that are read"),
        _for_admins("status", "", "Shows runs, failures, deliveries and admins' recent actions"),
        _for_admins(
            "merge",
            "<person> and <person>",
            "Joins two contributors who are one person. With no names, lists likely pairs",
        ),
        _for_admins(
            "split",
            "<person, address or spelling>",
            "Separates a name or address that was joined to the wrong person. "
            "Given a person, lists their names and addresses",
        ),
        _for_admins("bot", "<name> [off]", "Marks a contributor as a bot, or with `off` as a person"),
        _for_admins(
            "assign", "<repo [path] or words> to <person>", "Names the contact for some code or a topic"
        ),
        _for_admins(
            "agree",
            "<number>",
            "Agrees to a member's request to be a contact, by the number that `corrections` lists",
        ),
        _for_admins(
            "decline",
            "<number>",
            "Declines a member's request to be a contact, by the number that `corrections` lists",
        ),
        _for_admins(
            "corrections",
            "",
            "Lists the merges, splits, bot marks, contacts and `not-me` requests, each with its number",
        ),
        _for_admins("undo", "[number]", "Undoes an entry that `corrections` lists, by default the latest"),
        Usage(
            "usage",
            "[period]",
            "Shows how much the bot is used, and how often it helps",
            Needs.ADMIN,
            takes_period=True,
            runs_bare=True,
        ),
        _for_admins("forget", "<name>", "Erases a person for good, after you confirm", confirms=True),
        _for_admins(
            "link",
            "<@member> <name>",
            "Links a Slack member to their commits. With no names, lists the requests",
        ),
        _for_admins(
            "unlink",
            "<@member> [name]",
            "Removes a member's link to a contributor, or declines their request",
        ),
        _for_admins(
            "account", "<@member> <login or off>", "Ties a member to a forge's account, whose access they get"
        ),
        _for_admins(
            "restrict",
            "<repo> <@member… or off>",
            "Shows a repository only to some members, unless GitHub or Gitea governs it. "
            "With no names, lists the restrictions",
        ),
        _for_admins(
            "allow",
            "[#channel] <repo or owner/*>… [off]",
            "Lets the bot show private repositories in a channel",
        ),
        _for_admins(
            "allow", "[#channel] [off]", "Lets the bot post in a channel shared with another organization"
        ),
    ),
    (
        "add https://git.example.com/acme/rocket.git",
        "connect github acme exclude:sandbox-*",
        'merge "Ada Quill" and aquill',
        "assign the VPN to ada@acme.example",
        "restrict rocket ada@acme.example bruno@acme.example",
    ),
)
COMMANDS = {
    command.name: command
    for command in (KNOWS, WORKED_ON, CONTRIBUTOR, SHOULD_REVIEW, DIGEST, BUS_FACTOR, ADMIN)
}
