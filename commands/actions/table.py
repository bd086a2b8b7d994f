"""What carries out each action."""

from collections.abc import Callable
from typing import Any

from commands.actions import (
    forgetting,
    links,
    opt_outs,
    organizations,
    people,
    permissions,
    sources,
    status,
    subscriptions,
)
from commands.actions.teaching import assigning, contacts, feedback, own, passing_on, usage_report
from commands.actions.tying import by_admins, signing_in
from commands.context import Caller, Context
from commands.replies.reply import Reply
from commands.requests import actions, teaching
from commands.requests.actions import ActionRequest

ACTIONS: dict[type[ActionRequest], Callable[[Context, Caller, Any], Reply]] = {
    actions.RequestLink: links.request_link,
    teaching.Claim: contacts.claim,
    teaching.StepBack: contacts.step_back,
    teaching.TakeBack: contacts.take_back,
    teaching.Assign: assigning.assign,
    teaching.Agree: assigning.agree,
    teaching.Decline: assigning.decline,
    teaching.ListOwn: own.list_own,
    teaching.GoAway: own.go_away,
    teaching.ComeBack: own.come_back,
    teaching.SendQuestion: passing_on.send_question,
    teaching.DeclineQuestion: passing_on.decline_question,
    teaching.SuggestContact: passing_on.suggest_contact,
    teaching.GiveFeedback: feedback.give_feedback,
    teaching.ReportQuestion: feedback.report_question,
    teaching.WithdrawQuestion: feedback.withdraw_question,
    teaching.ShowUsage: usage_report.show_usage,
    actions.OptOut: opt_outs.opt_out,
    actions.OptIn: opt_outs.opt_in,
    actions.Subscribe: subscriptions.subscribe,
    actions.Unsubscribe: subscriptions.unsubscribe,
    actions.ShowSubscription: subscriptions.show_subscription,
    actions.Reingest: sources.reingest,
    actions.AddSource: sources.add,
    actions.RemoveSource: sources.remove,
    actions.ListSources: sources.list_sources,
    actions.ShowStatus: status.show_status,
    actions.ListLikelyPairs: people.list_likely_pairs,
    actions.MergePeople: people.merge,
    actions.SplitPerson: people.split,
    actions.MarkKind: people.mark_kind,
    actions.ListCorrections: people.list_corrections,
    actions.Undo: people.undo,
    actions.Forget: forgetting.forget,
    actions.ListLinkRequests: links.list_link_requests,
    actions.LinkMember: links.link,
    actions.UnlinkMember: links.unlink,
    actions.Connect: organizations.connect,
    actions.Disconnect: organizations.disconnect,
    actions.TieAccount: by_admins.tie_account,
    actions.SignInToGitHub: signing_in.start_sign_in,
    actions.Restrict: permissions.restrict,
    actions.ListRestrictions: permissions.list_restrictions,
    actions.AllowChannel: permissions.allow,
    actions.DisallowChannel: permissions.disallow,
}
