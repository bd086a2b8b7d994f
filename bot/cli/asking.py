"""`whoworked ask`."""

import json
import sys
from collections.abc import Iterator

from bot.cli.terminal import operator, show, showing_progress
from bot.settings import load_settings
from bot.wiring import build_context
from commands.dispatch import run_typed
from commands.replies.data import answer_data
from commands.replies.plain_text import explained
from commands.replies.reply import Status
from domain.phrases import printable
from domain.scrubbing import scrub


def answer_all(arguments: list[str], as_json: bool, limit: int, explains: bool) -> bool:
    """Returns whether each question had an answer. A question may follow up on the one before."""
    is_from_stdin = arguments == ["-"]
    context = build_context(load_settings())
    all_answered, previous = True, None
    for number, question in enumerate(_lines_of_stdin() if is_from_stdin else [" ".join(arguments)]):
        with showing_progress() as progress:
            reply = run_typed(context, operator(limit, progress, explains), question, previous)
        reply = explained(reply) if explains else reply
        previous = reply.sequel or previous
        all_answered &= reply.status is Status.OK
        if as_json:
            print(json.dumps(answer_data(reply).model_dump()), flush=True)
            continue
        if number:
            print()
        if is_from_stdin:
            print(f"> {printable(scrub(question.strip()))}\n")
        show(reply)
    return all_answered


def _lines_of_stdin() -> Iterator[str]:
    return filter(str.strip, (line.lstrip("\ufeff") for line in sys.stdin))
