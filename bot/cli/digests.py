"""`whoworked digest send`."""

import re

from bot.cli.terminal import complain, showing_progress
from bot.settings import load_settings
from bot.wiring import build_context, connect_slack
from commands.actions.queueing import ingest_now
from domain.cadence import Every
from domain.errors import UserError
from domain.months import add_months, month_of
from domain.phrases import month_name
from handlers.slack.delivery import Outcome, deliver
from handlers.slack.outbox import send_notices
from handlers.slack.services import Services
from ingest.run.work import RefreshSources
from storage import subscriptions


def send_monthly_digests(month: str | None) -> bool:
    """Returns False if a channel that was not paused already did not get its digest."""
    if month and not re.fullmatch(r"(19[7-9][0-9]|20[0-9][0-9])-(0[1-9]|1[0-2])", month):
        raise UserError(f"--month takes a month such as 2025-05, not “{month}”.")
    settings = load_settings()
    slack = connect_slack(settings)
    context = build_context(settings, slack)
    services = Services(context, slack)
    month = month or add_months(month_of(context.clock()), -1)
    if month >= month_of(context.clock()):
        raise UserError(
            f"{month_name(month)} has not ended, and a channel gets each month's digest only once."
        )
    with context.database.read() as connection:
        subscribed = [
            each for each in subscriptions.all_subscriptions(connection) if each.every == Every.MONTH
        ]
        deliveries = [subscriptions.find_delivery(connection, each.channel_id, month) for each in subscribed]
    if not subscribed:
        print("No channel has a monthly digest. Use `/contributor-digest subscribe` in one.")
    if any(delivery is None or not delivery.is_posted for delivery in deliveries):
        with showing_progress() as progress:
            report = ingest_now(context, RefreshSources(label="Refresh"), progress)
        for failure in report.failed:
            complain(f"{failure.name}: {failure.cause}")
    all_sent = True
    for each in subscribed:
        outcome, cause = deliver(services, each.channel_id, month)
        because = f" ({cause})" if cause else ""
        print(f"{each.channel_id}, {month_name(month)}: {outcome}{because}", flush=True)
        if outcome in (Outcome.FAILED, Outcome.PAUSED) and not each.paused:
            all_sent = False
    send_notices(services)
    return all_sent
