"""A digest's lines: one for a change, for a release, and for a repository that has neither."""

from answers.results.digest import Highlight, ReleaseNews, RepoNews
from commands.replies.evidence import gist, link_to
from commands.replies.reply import Line, TextRun, bold
from domain.dictionary import is_english
from domain.highlights.kinds import ChangeKind
from domain.phrases import clipped, counted, day_name, joined, listed

_PREFIXES = {ChangeKind.BREAKING: "Breaking", ChangeKind.SECURITY: "Security", ChangeKind.LICENCE: "Licence"}
_MOST_NAMES, _MOST_RELEASES = 2, 3


def text_of(highlight: Highlight, length: int) -> str:
    """A name from code keeps its spelling."""
    if highlight.month:
        return gist(highlight.text, length)
    text = clipped(highlight.text.replace("`", ""), length)
    first = highlight.text.partition(" ")[0].removesuffix("n't")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() and is_english(first) else text


def highlight_line(highlight: Highlight, length: int) -> Line:
    text, people = text_of(highlight, length), [each.name for each in highlight.people]
    # One more name is as short as saying that there is one more.
    names = listed(people, len(people) if len(people) == _MOST_NAMES + 1 else _MOST_NAMES)
    if highlight.month:
        return [joined(": ", names, text)]
    prefix = _PREFIXES.get(highlight.kind, "")
    is_said = prefix.lower()[:5] in text.lower()
    ending = "" if text.endswith(("…", "?", "!")) else "."
    return [
        *([] if is_said else [bold(f"{prefix}: ")]),
        joined(" ", text + ending, names),
        *_links(highlight),
    ]


def short_line(highlight: Highlight, length: int, area: str | None = None) -> Line:
    """Words a change for the thread, without its people and without its area's name."""
    scope, _, rest = highlight.text.partition(": ")
    if rest and scope.casefold() == (area or "").casefold():
        highlight = highlight.model_copy(update={"text": rest})
    return (
        highlight_line(highlight, length)
        if highlight.month
        else [text_of(highlight, length), *_links(highlight)]
    )


def release_text(release: ReleaseNews) -> str:
    what = f"{release.name} was released" if release.is_tag else f"The version was set to {release.name}"
    others = f", beside {listed(release.others, _MOST_RELEASES)}" if release.others else ""
    return f"{what} on {day_name(release.at)}{others}"


def release_line(release: ReleaseNews, length: int) -> Line:
    before, name, after = release_text(release).partition(release.name)
    summary = f" “{clipped(release.summary, length)}”" if release.summary and length else ""
    return [before, TextRun(name, bold=True, commit=release.commit), f"{after}.{summary}"]


def quiet_line(news: RepoNews, length: int) -> Line:
    """Words a repository that had no change to its product."""
    example = next((each for area in news.areas for each in area.changes), None)
    amount = counted(news.commits, "commit")
    return (
        [f"{amount} of upkeep, such as “{text_of(example, length)}”", *_links(example)]
        if example
        else [amount]
    )


def _links(highlight: Highlight) -> Line:
    if not highlight.commits:
        return []
    changes = {commit.pull_number or commit.hash for commit in highlight.commits}
    is_one = highlight.commits[0].pull_number and all(
        each.pull_number in (None, highlight.commits[0].pull_number) for each in highlight.commits
    )
    more = "" if is_one or len(changes) == 1 else f" +{len(changes) - 1}"
    marks = ", AI-assisted" * highlight.commits[0].is_by_agent
    return [" (", link_to(highlight.commits[0]), f"{more}{marks})"]
