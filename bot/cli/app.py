"""The commands of `whoworked`, with their arguments and help.

Results go to stdout; progress, warnings and errors to stderr. Each command imports its own work, because
importing all of it takes over a second.
"""

import io
import json
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from commands.language.table import ADMIN, Usage
from domain.errors import UserError
from domain.phrases import printable

_EVERYDAY = ("demo", "ingest", "connect", "ask", "doctor", "serve", "status")
_SECTIONS = ("Everyday commands", "Other commands", "Admin actions, which Slack has under /contributor-admin")


class _EverydayFirst(TyperGroup):
    """Lists the commands in sections, each with its whole first sentence."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        actions = [name for name in ADMIN.verbs if name not in _EVERYDAY]
        others = sorted(self.commands.keys() - {*_EVERYDAY, *actions})
        for title, names in zip(_SECTIONS, (_EVERYDAY, others, actions), strict=True):
            with formatter.section(title):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(200)) for name in names])


class _PlainUsage(TyperCommand):
    """Its usage line has the arguments as we word them. Typer would add brackets and Python's types."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(each.metavar or "" for each in self.params if isinstance(each, TyperArgument))]


def _argument(wording: str) -> Any:
    return typer.Argument(metavar=wording, hidden=True)


app = typer.Typer(
    help="Says who worked on what, and who to ask. Try `whoworked demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    cls=_EverydayFirst,
)
digest_app = typer.Typer(help="Sends digests to the subscribed channels now.", no_args_is_help=True)
token_app = typer.Typer(
    help="Makes, lists and revokes tokens for the JSON API and for MCP.", no_args_is_help=True
)
app.add_typer(digest_app, name="digest")
app.add_typer(token_app, name="token")


def _exit_unless(succeeded: bool) -> None:
    if not succeeded:
        raise typer.Exit(1)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"whoworked {version('whoworked')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command(cls=_PlainUsage)
def demo(sources: Annotated[list[str] | None, _argument("[SOURCE]...")] = None) -> None:
    """Answers sample questions about invented repositories, or those that you name. Nothing is kept."""
    from bot.cli.demo import run_demo

    _exit_unless(run_demo(sources or []))


@app.command(cls=_PlainUsage)
def ingest(
    sources: Annotated[list[str], _argument("SOURCE...")],
    repo: Annotated[
        str | None,
        typer.Option(
            metavar="OWNER/NAME", help="What to call the repository, in place of the name in its remote."
        ),
    ] = None,
) -> None:
    """Reads git repositories, git URLs or saved profile pages, and keeps them up to date.

    Example: whoworked ingest pages/ https://git.example.com/acme/rocket.git
    """
    from bot.cli.ingesting import ingest_sources

    _exit_unless(ingest_sources(sources, repo))


@app.command(cls=_PlainUsage)
def ask(
    command: Annotated[list[str], _argument("QUESTION")],
    as_json: Annotated[bool, typer.Option("--json", help="Print each answer as one line of JSON.")] = False,
    limit: Annotated[int, typer.Option(min=1, metavar="NUMBER", help="The most people to list.")] = 10,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add each person's reasons and commits.")
    ] = False,
) -> None:
    """Answers a question here, with no need for Slack.

    QUESTION is in plain words, or is a slash command. With - in its place, each line of stdin is a question.

    Example: whoworked ask '/who-worked-on acme/rocket last month'
    """
    from bot.cli.asking import answer_all

    _exit_unless(answer_all(command, as_json, limit, explain))


@app.command()
def export() -> None:
    """Prints one line of JSON for each contributor."""
    from bot.cli.exporting import export_profiles

    export_profiles()


@app.command(cls=_PlainUsage)
def connect(
    forge: Annotated[str, _argument("github|gitea")],
    organization: Annotated[str, _argument("ORGANIZATION")],
    include: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATTERN",
            help="Read only the repositories whose names match, with * for any text. It may be repeated.",
        ),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Leave out the repositories whose names match."),
    ] = None,
    forks: Annotated[bool, typer.Option("--forks", help="Read forks too.")] = False,
    archived: Annotated[bool, typer.Option("--archived", help="Read archived repositories too.")] = False,
) -> None:
    """Reads a whole organization on GitHub or Gitea, with its pull requests, teams and permissions.

    Example: whoworked connect github acme --exclude 'sandbox-*'
    """
    from bot.cli.admin import connect_organization

    _exit_unless(connect_organization(forge, organization, include or [], exclude or [], forks, archived))


@app.command(cls=_PlainUsage)
def account(
    arguments: Annotated[list[str] | None, _argument("[MEMBER LOGIN | MEMBER off]")] = None,
    table: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A CSV file of Slack addresses or ids, and logins."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", hidden=True)] = False,
) -> None:
    """Ties Slack members to accounts on GitHub or Gitea, which gives them those accounts' access.

    Example: whoworked account --from logins.csv
    """
    from bot.cli.admin import run_admin_verb, tie_from_table

    if table and arguments:
        raise typer.BadParameter("Give either --from, or a member and a login.")
    _exit_unless(tie_from_table(table) if table else run_admin_verb("account", arguments or [], yes))


@app.command()
def serve() -> None:
    """Runs the bot, the JSON API, MCP over HTTP and the scheduled work. Slack's tokens may be left out."""
    from bot.serving import server
    from bot.settings import load_settings

    server.serve(load_settings())


@digest_app.command()
def send(
    month: Annotated[
        str | None,
        typer.Option(
            metavar="YYYY-MM", help="The month that the digest covers. By default, the last full one."
        ),
    ] = None,
) -> None:
    """Refreshes the sources, and sends that month's digest to each monthly subscriber that lacks it."""
    from bot.cli.digests import send_monthly_digests

    _exit_unless(send_monthly_digests(month))


@app.command()
def summarize() -> None:
    """Has the optional language model write its summaries now."""
    from bot.cli.summaries import write_missing_summaries

    write_missing_summaries()


@app.command()
def doctor(
    live: Annotated[
        bool,
        typer.Option(
            "--live", help="Also try each query on GitHub and each kind of reply on Slack. Nothing is posted."
        ),
    ] = False,
) -> None:
    """Checks the settings, database, git, tokens and scopes, and says how to mend each."""
    from bot.cli.doctor.report import print_findings

    _exit_unless(print_findings(live))


@app.command()
def manifest(
    url: Annotated[
        str | None, typer.Option(help="The bot's public https address, if Slack is to reach it by HTTP.")
    ] = None,
) -> None:
    """Prints the Slack app manifest, for Socket Mode unless --url is given."""
    from handlers.slack.manifest import manifest

    print(json.dumps(manifest(url), indent=2, ensure_ascii=False))


@app.command()
def mcp(
    source: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="A repository to read first, and to keep fresh.")
    ] = None,
) -> None:
    """Answers a coding agent over MCP, on stdin and stdout. The agent sees every repository."""
    from bot.cli.agents import serve_agent

    serve_agent(source or [])


@token_app.command("add", cls=_PlainUsage)
def add_token(
    name: Annotated[str, _argument("NAME")],
    member: Annotated[
        str | None, typer.Option(metavar="ID", help="A Slack id or address. The token sees what they see.")
    ] = None,
) -> None:
    """Makes a token and prints it, this once. Without --member it sees what all members but guests see."""
    from bot.cli import tokens

    tokens.add(name, member)


@token_app.command("list")
def list_tokens() -> None:
    """Prints each token's name, whose access it has, and when it was made."""
    from bot.cli import tokens

    tokens.print_all()


@token_app.command("revoke", cls=_PlainUsage)
def revoke_token(name: Annotated[str, _argument("NAME")]) -> None:
    """Makes a token invalid, at once and on every replica."""
    from bot.cli import tokens

    tokens.revoke(name)


@app.command(cls=_PlainUsage)
def copy(to: Annotated[str, _argument("DATABASE_URL")]) -> None:
    """Copies all of the bot's data into an empty database.

    Example: whoworked copy postgresql://whoworked@db.example.com/whoworked
    """
    from bot.cli import backups

    backups.copy(to)


@app.command(cls=_PlainUsage)
def backup(file: Annotated[Path, _argument("FILE")]) -> None:
    """Writes a consistent copy of the database to a new file. The bot may be running."""
    from bot.cli import backups

    backups.backup(file)


@app.command(cls=_PlainUsage)
def restore(file: Annotated[Path, _argument("FILE")]) -> None:
    """Fills the database, which must be empty, from a backup."""
    from bot.cli import backups

    backups.restore(file)


def _help_for(usage: Usage) -> str:
    examples = [f"Example: whoworked {each}" for each in ADMIN.examples if each.split()[0] == usage.verb]
    member = ["Give a member by their Slack id or address."] if "@member" in usage.arguments else []
    return "\n\n".join([f"{usage.does}.", *member, *examples])


def _admin_command(usage: Usage) -> Callable[..., None]:
    def command(
        arguments: Annotated[list[str] | None, _argument(usage.arguments)] = None,
        yes: Annotated[
            bool, typer.Option("--yes", "-y", help="Confirm without asking.", hidden=not usage.confirms)
        ] = False,
    ) -> None:
        from bot.cli.admin import run_admin_verb

        _exit_unless(run_admin_verb(usage.verb, arguments or [], yes))

    return command


# `connect` and `account` have flags, and so commands of their own.
for _usage in filter(None, (ADMIN.usage(verb) for verb in ADMIN.verbs if verb not in ("connect", "account"))):
    app.command(_usage.verb, help=_help_for(_usage), cls=_PlainUsage)(_admin_command(_usage))


def run_as_process() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # By default these end the process at once, and leave its temporary copies behind.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    run(sys.argv[1:])


def run(arguments: Sequence[str]) -> None:
    """Runs one command, and ends with `SystemExit`."""
    try:
        app(arguments, prog_name="whoworked")
    except UserError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
    print(f"whoworked: {printable(cause)}", file=sys.stderr)
    sys.exit(1)
