"""Writes what follows from the command table: the reference in docs/commands.md, and the app manifest.

python -m tools.reference
"""

import json
import re
from pathlib import Path

from commands.language.table import COMMANDS
from handlers.slack.manifest import manifest

_TOP = Path(__file__).parents[1]
_GENERATED = re.compile(r"(?<=<!-- python -m tools.reference -->\n).*(?=<!-- end -->)", re.S)


def generated_files() -> dict[Path, str]:
    rows = [
        f"| `{command.name} {usage.synopsis}` | {usage.does} |\n"
        for command in COMMANDS.values()
        for usage in command.listed_usages
    ]
    table = "".join(["| Command | Does |\n| --- | --- |\n", *rows])
    page = _TOP / "docs/commands.md"
    return {
        page: _GENERATED.sub(lambda _: table, page.read_text(encoding="utf-8")),
        _TOP / "deploy/manifest.json": json.dumps(manifest(), indent=2, ensure_ascii=False) + "\n",
    }


if __name__ == "__main__":
    for file, text in generated_files().items():
        file.write_text(text, encoding="utf-8")
