"""The truck factor of a repository, and those of an organization."""

from collections.abc import Sequence
from dataclasses import replace

from answers.requests import BusFactorRequest, FolderList
from answers.results.bus_factor import BusFactor, BusFactors, Learner, ThinFolder, ThinFolders
from answers.results.common import PersonRef
from commands.replies.buttons import add_paging, button, profile_button
from commands.replies.evidence import activity_phrase, capitalized, name_of
from commands.replies.notes import assumption_lines, source_notes
from commands.replies.reply import Credit, Line, Reply, Section, bold, code, with_code
from domain.phrases import counted, joined, listed

_TITLES = {
    FolderList.ORPHANED: "Folders with no active main author",
    FolderList.SOLO: "Folders that depend on one person",
}
_NOTHING_TO_MEASURE = (
    ": it has no file that a person wrote and that still exists. Bots' commits and generated or vendored "
    "files do not count; `-linguist-vendored` in .gitattributes marks a folder as the project's own."
)


def bus_factor_reply(result: BusFactor) -> Reply:
    title = f"Bus factor of {joined(' in ', result.path, result.repo)}"
    reply = Reply(title, lead=assumption_lines(result.assumptions), subject=result.repo)
    if not result.files:
        reply.lead.append([bold("Nothing to measure"), *with_code(_NOTHING_TO_MEASURE)])
        reply.notes += source_notes(result.freshness)
        return reply

    reply.lead += _verdict(result)
    reply.total_people, reply.total_commits = result.factor, result.total_commits
    bullets: list[Line] = []
    for each in result.key_people:
        share = f" · main author of {counted(each.files, 'file')} ({100 * each.files // result.files}%)"
        if each.person and each.last_active:
            bullets.append([name_of(each.person), f"{share} · {activity_phrase(each.last_active)}"])
            reply.people.append(Credit(each.person, each.commits or 0))
            reply.choices.append(profile_button(each.person))
        else:
            bullets.append([f"An unnamed person{share}"])
    again = BusFactorRequest(result.repo, result.path)
    lists = {FolderList.ORPHANED: result.without_active_author, FolderList.SOLO: result.with_one_author}
    if result.only:
        reply.sections = [_folders(result.only, lists[result.only], None)]
        add_paging(reply, lists[result.only].listed, replace(again, folders=result.only))
    else:
        sections = [
            Section([[bold("It rests on")]], bullets),
            *(_folders(which, each, again) for which, each in lists.items()),
        ]
        reply.sections = [section for section in sections if section.bullets]
        add_paging(reply, result.listed, again)
    reply.notes += source_notes(result.freshness)
    if result.commits_by_agents:
        reply.notes.append(
            f"The repository has {counted(result.commits_by_agents, 'AI-assisted commit')} by an "
            "agent. That work counts as its human co-author's."
        )
    reply.notes.append(
        "By the method of Avelino et al. (2016), which counts commits, and no reviewing, pairing or teaching."
    )
    return reply


def _gone(gone: int, factor: int) -> str:
    if gone == factor:
        return "that person has gone" if factor == 1 else "all of them have gone"
    return f"{gone:,} of them {'has' if gone == 1 else 'have'} gone"


def _verdict(result: BusFactor) -> list[Line]:
    factor, files = result.factor, result.files
    if factor:
        loss = "one person" if factor == 1 else f"these {factor:,} people"
        share = "its one file" if files == 1 else f"over half of its {files:,} files"
        meaning = f"without {loss}, {share} would have no main author"
    else:
        meaning = f"over half of its {counted(files, 'file')} have no main author as it is"
    lines: list[Line] = [[bold(f"Truck factor {factor:,}"), f": {meaning}."]]
    if result.gone:
        lines.append([f"{capitalized(_gone(result.gone, factor))}, or been idle for a year."])
    if result.with_reviewers is not None:
        condition = "If those who review a file regularly counted as knowing it too"
        lines.append([f"{condition}, it would be {result.with_reviewers:,}."])
    return lines


def _folders(which: FolderList, folders: ThinFolders, again: BusFactorRequest | None) -> Section:
    """Lists the folders. Given `again`, it adds a button that asks for the rest."""
    section = Section([[bold(_TITLES[which])]], list(map(_folder_line, folders.largest)))
    if again and (more := folders.listed.total - folders.listed.end):
        section.bullets.append(with_code(f"and {more:,} smaller ones, which `show:{which}` lists"))
        section.buttons = [button(f"All {folders.listed.total:,} folders", replace(again, folders=which))]
    if not (section.bullets or again):
        section.lines.append(["There are none."])
    return section


def _folder_line(folder: ThinFolder) -> Line:
    holder = folder.holder.name if folder.holder else "an unnamed person"
    alone = f" rest on {holder} alone" if folder.has_holder else ""
    amount = f" · {folder.thin_files:,} of {counted(folder.files, 'file')}{alone}. "
    return [
        code(folder.folder or "top folder"),
        amount,
        *learner_line(folder.learner, folder.folder, folder.reviewers, "learn it"),
    ]


def learner_line(learner: Learner | None, place: str, reviewers: Sequence[PersonRef], task: str) -> Line:
    if learner is None:
        return ["Nobody else who is active has worked near it."]
    if learner.works_in in (None, place):
        why = "has reviewed changes there" if learner.has_reviewed else "has worked there"
    else:
        why = f"{'reviews' if learner.has_reviewed else 'works in'} {learner.works_in or 'this repository'}"
    others = [each.name for each in reviewers if each.id != learner.person.id]
    return [
        f"Best placed to {task}: ",
        name_of(learner.person),
        f", who {why}.",
        f" Also reviewed by {listed(others)}." if others else "",
    ]


def bus_factors_reply(result: BusFactors) -> Reply:
    verdict = (
        f"{result.on_one_person:,} of {counted(result.listed.total, 'repository')} rest on one person "
        f"or none. The lowest come first."
    )
    reply = Reply(f"Bus factors in {result.scope}", lead=[[verdict]], subject=result.scope)
    bullets: list[Line] = []
    for each in result.repos:
        unnamed = each.factor - len(each.rests_on)
        names = [person.name for person in each.rests_on]
        names += [f"{unnamed:,} more"] if names and unnamed else []
        thin = counted(each.thin_folders, "thinly held folder") if each.thin_folders else ""
        facts = joined(
            " · ",
            joined(": ", f"truck factor {each.factor:,}", listed(names)),
            _gone(each.gone, each.factor) if each.gone else "",
            counted(each.files, "file"),
            thin,
        )
        bullets.append([bold(each.repo), f" · {facts}"])
        reply.choices.append(button(each.repo, BusFactorRequest(each.repo)))
    reply.sections = [Section([], bullets)] if bullets else []
    add_paging(reply, result.listed, BusFactorRequest(result.scope))
    reply.notes += source_notes(result.freshness)
    if result.unmeasured:
        reply.notes.append(f"Left out: {counted(result.unmeasured, 'repository')} with nothing to measure.")
    return reply
