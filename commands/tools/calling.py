"""Answers a tool's call. No call changes anything, whatever its text says."""

import time

from answers.snapshot.access import Asker, Operator, Principal
from commands.context import Caller, Context
from commands.dispatch import reply_or_error, run_question, run_request
from commands.replies.data import Answer, answer_data
from commands.replies.reply import Reply, Status, plain
from commands.requests.layout import Layout, Medium
from commands.requests.writing import query_for
from commands.tools.arguments import Tool
from domain.errors import UserError
from domain.nested import map_strings
from domain.phrases import mask_addresses, printable
from domain.scrubbing import scrub


class UnavailableError(UserError):
    """The fault is not the caller's."""


def _tidied(text: str) -> str:
    return scrub(printable(text))


def call_tool(context: Context, principal: Principal, tool: Tool) -> Answer:
    """Raises a `UserError` for arguments that make no sense. That nothing matches is an ordinary answer."""
    tool = tool.model_copy(update={name: map_strings(_tidied, value) for name, value in tool})
    caller = Caller(principal, Asker(), Layout(tool.limit, Medium.DATA, tool.offset), only_asks=True)

    def run() -> Reply:
        with context.snapshot_for(caller) as snapshot:
            repos = snapshot.repos.all
        request = tool.request(context.clock(), repos[0].name if len(repos) == 1 else None)
        if isinstance(request, str):
            return run_question(context, caller, request)
        started, reply = time.perf_counter(), run_request(context, caller, request)
        context.observe(query_for(request).command.name, reply.status.value, time.perf_counter() - started)
        return reply

    reply = reply_or_error(run, caller.is_remote)
    if caller.is_remote:
        context.count(caller, reply)
    if reply.status is Status.ERROR:
        raise (UnavailableError if reply.is_our_fault else UserError)(" ".join(map(plain, reply.lead)))
    answer = answer_data(reply)
    return answer if isinstance(principal, Operator) else answer.with_texts(mask_addresses)
