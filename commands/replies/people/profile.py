"""A profile, and the replies that its buttons lead to."""

from dataclasses import replace

from answers.requests import (
    CommitsRequest,
    CurrentWorkRequest,
    ProfileRequest,
    Statistics,
    WorkHistoryRequest,
)
from answers.results.profile import (
    AreaShare,
    CommitList,
    CurrentWork,
    Focus,
    MonthWork,
    Profile,
    SkillUse,
    WorkHistory,
)
from commands.replies.buttons import add_paging, button, profile_button
from commands.replies.evidence import away_phrase, capitalized, change_line, commit_line, gist
from commands.replies.notes import assumption_lines, warnings_about
from commands.replies.people.sentences import GENERATED, amount_of_work, mostly, works_on
from commands.replies.people.statistics import chart_of, statistics_sections
from commands.replies.reply import Credit, Line, Reply, Section, TextRun, bold
from commands.requests.layout import Layout, Medium
from domain.months import month_of, month_period
from domain.people.model import Kind
from domain.phrases import counted, joined, month_name, month_span
from domain.skills.vocabulary import is_same_subject

_CHANGES_BY_MONTH = (3, 2, 2)  # in a profile, the latest month first
_MOST_AREAS, _MOST_SPECIALITIES = 4, 2
_MOST_SUMMARIES = 2
_MOST_COLLABORATORS = 3


def profile_reply(profile: Profile, request: ProfileRequest, layout: Layout) -> Reply:
    reply, whom = _about(profile, profile.person.name), profile.person.reference
    again = ProfileRequest(whom, profile.repo, profile.period)
    reply.people = [each._replace(reviews=profile.reviews) for each in reply.people]
    away = away_phrase(profile.person)
    reply.lead.append([joined(" ", amount_of_work(profile), away and f"{capitalized(away)}.")])
    reply.notes += warnings_about(profile.freshness)
    if figures := profile.figures:
        reply.chart, reply.details = chart_of(figures), statistics_sections(profile, figures)
    if figures and request.statistics is Statistics.ONLY:
        reply.sections, reply.details = reply.details, []
        reply.choices = [profile_button(person) for person in figures.collaborators[:_MOST_COLLABORATORS]]
        reply.paging = [button("Profile", again, replaces=True)]
        return reply

    names_repos = len(profile.repos) > 1
    reply.lead += [[sentence] for focus in profile.focus if (sentence := works_on(focus, names_repos))]
    reply.lead += [[summary] for summary in profile.page_summaries[:_MOST_SUMMARIES]]
    if layout.medium is Medium.BRIEF:
        reply.paging = [button("Full profile", again)]
        return reply
    if profile.person.member:
        reply.lead.append([TextRun("Open their Slack profile", member=profile.person.member)])
    reply.sections = [
        each for each in (_ask_about(profile), _latest_months(profile), _skills(profile)) if each.lines
    ]
    reply.details += [Section([[summary]]) for summary in profile.page_summaries[_MOST_SUMMARIES:]]
    reply.details += [_month_in_full(month, whom) for month in profile.months]
    reply.paging = [button("Statistics", replace(again, statistics=Statistics.ONLY), replaces=True)]
    if profile.months:
        reply.paging.append(
            button("All months", WorkHistoryRequest(whom, profile.repo, profile.period), replaces=True)
        )
    if profile.focus and profile.commits:
        reply.paging.append(
            button("All commits", CommitsRequest(whom, profile.repo, profile.period), replaces=True)
        )
    reply.share = button("Share in channel", again)
    return reply


def work_history_reply(history: WorkHistory) -> Reply:
    reply, whom = _about(history, f"{history.person.name}: work by month"), history.person.reference
    reply.sections = [_month_in_full(work, whom) for work in history.months] or [Section([["No commits."]])]
    add_paging(reply, history.listed, WorkHistoryRequest(whom, history.repo, history.period))
    reply.paging.append(button("Profile", ProfileRequest(whom, history.repo, history.period), replaces=True))
    reply.notes += warnings_about(history.freshness)
    return reply


def current_work_reply(work: CurrentWork) -> Reply:
    whom = work.person.reference
    sections = [*map(_lately, work.focus), *(_month_in_full(each, whom) for each in work.from_pages)]
    return Reply(
        f"What {work.person.name} is working on",
        lead=assumption_lines(work.assumptions),
        sections=sections or [Section([["No commits of their own."]])],
        notes=warnings_about(work.freshness),
        paging=[button("Full profile", ProfileRequest(whom), replaces=True)],
        share=button("Share in channel", CurrentWorkRequest(whom)),
        subject=work.person.name,
        themes=work.themes,
        people=[Credit(work.person, work.commits)],
        total_people=1,
        total_commits=work.commits,
    )


def commit_list_reply(found: CommitList) -> Reply:
    whom, total = found.person.reference, found.listed.total
    when = month_name(found.period.month) if found.period.month else found.period.label
    lines = [commit_line(commit, by_day=True) for commit in found.commits]
    reply = Reply(
        joined(" · ", f"{found.person.name}: {counted(total, 'commit')}", found.repo, when),
        lead=assumption_lines(found.assumptions),
        sections=[Section([], lines)] if lines else [],
        subject=found.person.name,
        people=[Credit(found.person, total)],
        total_people=1,
        total_commits=total,
    )
    add_paging(reply, found.listed, CommitsRequest(whom, found.repo, found.period))
    reply.paging.append(button("Work by month", WorkHistoryRequest(whom, found.repo), replaces=True))
    reply.notes += warnings_about(found.freshness)
    return reply


def _about(history: WorkHistory, title: str) -> Reply:
    reply = Reply(title, lead=assumption_lines(history.assumptions), subject=history.person.name)
    reply.themes = history.themes
    if history.kind is Kind.PERSON:
        reply.people = [Credit(history.person, history.commits)]
        reply.total_people, reply.total_commits = 1, history.commits
    else:
        what = "An AI tool" if history.kind is Kind.AI else "A bot"
        reply.lead.append([f"{what}, not a person. Its commits are counted apart."])
    return reply


def _ask_about(profile: Profile) -> Section:
    """Lists their areas and specialities. One commit is too little to be asked about."""
    areas = [each for each in profile.areas if each.commits > 1][:_MOST_AREAS]
    specialities = [
        skill
        for skill in profile.specialities
        if not any(is_same_subject(each.area.name, skill.name) for each in areas)
    ]
    lines = [
        *(_area_line(each, names_repo=len(profile.repos) > 1) for each in areas),
        *map(_speciality_line, specialities[:_MOST_SPECIALITIES]),
    ]
    title = "Ask about" if not profile.period and profile.kind is Kind.PERSON else "By area"
    return Section([[bold(title)]] if lines else [], lines)


def _area_line(share: AreaShare, names_repo: bool) -> Line:
    area, amount = share.area, counted(share.area.commits, "commit")
    if not share.is_of_all_time or share.commits > area.commits:
        amount = counted(share.commits, "commit")
    else:
        amount = f"all {amount}" if share.commits == area.commits else f"{share.commits:,} of its {amount}"
    return [f"{joined(' in ', area.name, area.repo if names_repo else '')}: {amount}"]


def _speciality_line(skill: SkillUse) -> Line:
    lately = (
        f", {skill.recent_commits:,} in their last year" if 0 < skill.recent_commits < skill.commits else ""
    )
    return [f"{skill.name}: {counted(skill.commits, 'commit')}{lately}"]


def _latest_months(profile: Profile) -> Section:
    lines: list[Line] = []
    for month, most in zip(profile.months, _CHANGES_BY_MONTH, strict=False):
        heading: Line = [
            bold(month_name(month.month)),
            f" in {month.repo}" if month.repo and len(profile.repos) > 1 else "",
        ]
        if month.prose:
            lines.append([*heading, f": {gist(month.prose)}"])
        elif month.generated:
            lines.append([*heading, f": {month.generated} {GENERATED}"])
        else:
            lines.append([*heading, f", {mostly(month)}" if month.areas and month.commits > 1 else ""])
            lines += [["• ", *change_line(commit)] for commit in month.changes[:most]]
    # Somebody who has only co-authored has no months.
    for focus in () if profile.months else profile.focus[:1]:
        lines += [["• ", *change_line(commit)] for commit in focus.lately[: _CHANGES_BY_MONTH[0]]]
    return Section(lines)


def _skills(profile: Profile) -> Section:
    """Lists their skills, but not the areas, which the profile has named above."""
    areas = {each.area.name for each in profile.areas} - {each.name for each in profile.specialities}
    skills = [name for name in profile.skills if name not in areas]
    return Section([[bold("Skills: "), ", ".join(skills)]] if skills else [])


def _lately(focus: Focus) -> Section:
    span = month_span(month_of(focus.lately_since), month_of(focus.last_at))
    lines: list[Line] = [
        [bold(focus.repo), f", {span}"],
        [works_on(focus.model_copy(update={"earlier_areas": ()}), False)],
    ]
    return Section([line for line in lines if any(line)], list(map(change_line, focus.lately)))


def _month_in_full(month: MonthWork, whom: str) -> Section:
    facts = joined(
        ", ",
        joined(" in ", counted(month.commits, "commit"), month.repo),
        mostly(month) if month.commits > 1 else "",
    )
    section = Section([[bold(month_name(month.month)), f": {facts}"]], list(map(change_line, month.changes)))
    if month.prose or month.generated:
        section.lines.append([capitalized(month.prose) or f"{month.generated} {GENERATED}"])
    if 0 < len(month.changes) < month.commits:
        request = CommitsRequest(whom, month.repo, month_period(month.month))
        section.buttons = [button(f"All {month.commits:,} commits", request)]
    return section
