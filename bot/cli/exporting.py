"""`whoworked export`."""

import json

from answers.questions.people.profile import all_profiles
from answers.snapshot.access import Asker, Operator
from bot.settings import load_settings
from bot.wiring import build_context
from commands.replies.export import profile_json


def export_profiles() -> None:
    with build_context(load_settings()).catalog.open(Operator(), Asker()) as snapshot:
        for profile in all_profiles(snapshot):
            print(json.dumps(profile_json(profile)))
