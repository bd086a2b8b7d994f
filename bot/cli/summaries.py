"""`whoworked summarize`."""

from bot.settings import load_settings
from bot.summaries.writing import write_summaries
from bot.wiring import build_context
from domain.errors import UserError


def write_missing_summaries() -> None:
    context = build_context(load_settings())
    if context.language_model is None:
        raise UserError(
            "WHOWORKED_LLM_URL is not set. It takes an address such as http://localhost:11434/v1."
        )
    print(write_summaries(context, context.language_model))
