"""Pages and archives that an admin sends in a direct message."""

import http.client
import re
import urllib.error
import urllib.request
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from commands.actions.audit import record
from commands.actions.queueing import start
from commands.context import Caller, Context
from commands.replies.reply import Reply
from domain.errors import UserError
from domain.pages.model import MAX_PAGE_BYTES
from domain.phrases import counted, printable
from handlers.slack.client import TIMEOUT, Slack, SlackError
from ingest.discovery import MAX_ARCHIVE_BYTES
from ingest.publishing.report import Remark
from ingest.run.work import ReadUploads, Upload

# Enterprise Grid redirects to `files-origin`, which wants the token again.
_FILE_HOST = re.compile(r"files(?:-[a-z]+)?\.slack(?:-gov)?\.com")


def described(files: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Returns what is stored about the files in a message."""
    return [
        {
            "name": file.get("name") or "page",
            "url": file.get("url_private_download") or file.get("url_private") or "",
            "size": file.get("size") or 0,
        }
        for file in files
    ]


def receive(context: Context, caller: Caller, files: list[dict[str, Any]]) -> Reply:
    """Takes in the files that an admin has sent, as `described` gives them."""
    uploads = list(map(Upload.model_validate, files))
    files_sent = counted(len(uploads), "file")
    record(context, caller, f"upload {files_sent}")
    return start(context, caller, ReadUploads(label=f"Reading {files_sent}", uploads=uploads))


def download_all(slack: Slack, uploads: list[Upload], folder: Path) -> list[Remark]:
    """Returns the files that are refused. Raises `SlackError` for trouble that may pass."""
    refused = []
    for number, upload in enumerate(uploads):
        name = printable(PurePosixPath(upload.name.replace("\\", "/")).name).lstrip(".")[-60:] or "page"
        path = folder / (f"{number}-{name}" if (folder / name).exists() else name)
        try:
            _download(slack, upload, path)
        except SlackError:
            raise
        except UserError as error:
            path.unlink(missing_ok=True)
            refused.append(Remark(name=name, cause=str(error)))
    return refused


def _is_in_slack(slack: Slack, url: str) -> bool:
    """Every request carries the bot's token, so none may go elsewhere."""
    target = urlsplit(url)
    return target[:2] == urlsplit(slack.api_url)[:2] or (
        target.scheme == "https" and _FILE_HOST.fullmatch(target.netloc) is not None
    )


class _RedirectsWithinSlack(urllib.request.HTTPRedirectHandler):
    def __init__(self, slack: Slack) -> None:
        self._slack = slack

    def redirect_request(self, *arguments: Any) -> urllib.request.Request | None:
        return super().redirect_request(*arguments) if _is_in_slack(self._slack, arguments[-1]) else None


def _download(slack: Slack, upload: Upload, path: Path) -> None:
    limit = MAX_ARCHIVE_BYTES if path.suffix.lower() == ".zip" else MAX_PAGE_BYTES
    if upload.size > limit:
        raise UserError(f"it is larger than the limit of {limit >> 20} MB")
    if not _is_in_slack(slack, upload.url):
        raise UserError("it is not stored in Slack")
    request = urllib.request.Request(upload.url, headers={"Authorization": f"Bearer {slack.token}"})
    no_access = UserError("Slack did not hand it over. Check that the app has the files:read scope")
    try:
        with (
            urllib.request.build_opener(_RedirectsWithinSlack(slack)).open(request, timeout=TIMEOUT) as reply,
            path.open("wb") as file,
        ):
            while file.tell() <= upload.size and (chunk := reply.read(1 << 16)):
                file.write(chunk)
    except urllib.error.HTTPError as error:
        raise (
            SlackError(f"HTTP {error.code}") if error.code >= 500 or error.code == 429 else no_access
        ) from None
    except (OSError, http.client.HTTPException) as error:
        raise SlackError(type(error).__name__, in_doubt=True) from None
    # Without access, Slack answers 200 with its sign-in page.
    if path.stat().st_size != upload.size:
        raise no_access
