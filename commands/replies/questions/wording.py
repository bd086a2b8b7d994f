"""The one way from a result to its reply."""

from dataclasses import replace

from answers.asking import Answer
from answers.requests import (
    AreasRequest,
    ChangesRequest,
    CurrentWorkRequest,
    KnowsRequest,
    OwnersRequest,
    ProfileRequest,
    QuestionRequest,
    WorkHistoryRequest,
)
from answers.results.advice import Advice, Referral, Reviewers
from answers.results.areas import AreaMap, Organization
from answers.results.bus_factor import BusFactor, BusFactors, HandOver
from answers.results.changes import Changes
from answers.results.digest import Digest
from answers.results.owners import OwnersAudit
from answers.results.profile import CommitList, CurrentWork, Profile, WorkHistory
from answers.results.suspects import Suspects
from answers.results.teams import Team
from answers.results.unresolved import Unresolved
from answers.results.worked_on import WorkedOn
from commands.language.follow_ups import Previous
from commands.replies.digest.post import digest_reply
from commands.replies.notes import end_of_data
from commands.replies.ownership.audit import audit_reply
from commands.replies.ownership.bus_factor import bus_factor_reply, bus_factors_reply
from commands.replies.ownership.hand_over import hand_over_reply
from commands.replies.people.profile import (
    commit_list_reply,
    current_work_reply,
    profile_reply,
    work_history_reply,
)
from commands.replies.people.team import team_reply
from commands.replies.questions.advice import referral_reply
from commands.replies.questions.areas import area_map_reply, organization_reply
from commands.replies.questions.changes import changes_reply
from commands.replies.questions.reviewers import reviewers_reply
from commands.replies.questions.suspects import suspects_reply
from commands.replies.questions.worked_on import worked_on_reply
from commands.replies.reply import Reply
from commands.replies.unresolved import unresolved_reply
from commands.requests.layout import Layout
from commands.requests.writing import command_for


def word_result(result: Answer | Unresolved, request: QuestionRequest, layout: Layout) -> Reply:
    if isinstance(result, Unresolved):
        return unresolved_reply(result, request)
    if isinstance(request, ChangesRequest) and request.otherwise and isinstance(result, Referral):
        request = request.otherwise
    reply = _reply_to(result, request, layout)
    reply.result = result
    if isinstance(result, WorkedOn | AreaMap | Advice | Changes | Suspects):
        reply.places = result.places
    if isinstance(result, WorkedOn | Referral | Changes | Suspects | WorkHistory | CommitList) and (
        end := end_of_data(result.freshness, result.period)
    ):
        reply.lead.append([end])
    # Others may read the sequel, and the person may have been asked for by address.
    if isinstance(result, WorkHistory | CurrentWork) and isinstance(
        request, ProfileRequest | WorkHistoryRequest | CurrentWorkRequest
    ):
        request = replace(request, person=result.person.reference)
    reply.sequel = reply.sequel or Previous(command_for(request), None)
    return reply


def _reply_to(result: Answer, request: QuestionRequest, layout: Layout) -> Reply:
    match result:
        case Changes():
            return changes_reply(result)
        case Suspects():
            assert isinstance(request, ChangesRequest)
            return suspects_reply(result, request, layout)
        case WorkedOn():
            return worked_on_reply(result)
        case AreaMap():
            assert isinstance(request, AreasRequest)
            return area_map_reply(result, request)
        case Organization():
            return organization_reply(result)
        case Referral():
            assert isinstance(request, KnowsRequest)
            return referral_reply(result, request, layout)
        case Reviewers():
            return reviewers_reply(result)
        case Profile():
            assert isinstance(request, ProfileRequest)
            return profile_reply(result, request, layout)
        case WorkHistory():
            return work_history_reply(result)
        case CurrentWork():
            return current_work_reply(result)
        case CommitList():
            return commit_list_reply(result)
        case Team():
            return team_reply(result)
        case BusFactor():
            return bus_factor_reply(result)
        case BusFactors():
            return bus_factors_reply(result)
        case HandOver():
            return hand_over_reply(result)
        case OwnersAudit():
            assert isinstance(request, OwnersRequest)
            return audit_reply(result, request, layout)
        case Digest():
            return digest_reply(result, layout)
