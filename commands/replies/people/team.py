"""Who is on a team."""

from answers.requests import TeamRequest
from answers.results.teams import Team
from commands.replies.buttons import add_paging, profile_button
from commands.replies.evidence import name_of
from commands.replies.notes import assumption_lines
from commands.replies.reply import Credit, Reply, Section
from domain.phrases import counted, day_name

_MOST_PROFILES = 5


def team_reply(team: Team) -> Reply:
    total = team.listed.total + team.unnamed
    unnamed = f", {team.unnamed:,} of them unnamed" if team.unnamed else ""
    reply = Reply(
        f"Who is on {team.name}",
        lead=[*assumption_lines(team.assumptions), [f"{counted(total, 'person')}{unnamed}."]],
        sections=[Section([], [[name_of(each.person)] for each in team.members])] if team.members else [],
        choices=[profile_button(each.person) for each in team.members if each.has_profile][:_MOST_PROFILES],
        subject=team.name,
        people=[Credit(each.person, 0) for each in team.members],
        total_people=total,
    )
    add_paging(reply, team.listed, TeamRequest(team.name))
    reply.notes.append(f"From the forge's team “{team.title}”, read {day_name(team.read_at)}.")
    return reply
