"""What a merge's message says that the change is."""

import re

# As forges word a merge whose body opens with the pull request's title.
_TITLE_IN_BODY = re.compile(r"Merge (?:pull request #\d+ |branch '.*' into '|remote-tracking)|Merged in ")
_TITLE_IN_SUBJECT = re.compile(
    r"Merge pull request '(.+)' \(#\d+\) from |Merged PR \d+: (.+)|Pull request #\d+: (.+)"
    r"|Merge \S*#\d+: (.+)|(?!Merge)(.+) \(#\d+\)$"
)
_NO_TITLE = re.compile(r"(?:#|Conflicts:|See merge request|[\w-]+-by:)", re.I)


def merge_title(subject: str, body: str) -> str:
    """Returns the title of what was merged, which is empty where the message only names branches."""
    if found := _TITLE_IN_SUBJECT.match(subject):
        return found[found.lastindex or 0]
    opening = body.strip().partition("\n")[0].strip()
    return opening if _TITLE_IN_BODY.match(subject) and not _NO_TITLE.match(opening) else ""
