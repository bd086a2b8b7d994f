"""Runs git: no prompt, no hook, none of our secrets, and a time limit."""

import math
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from domain.errors import UserError
from domain.git.log import decode
from domain.git.remotes import Remote, without_secrets

# Our own secrets, and settings from a hook or a shell that would point git at another repository.
_NOT_INHERITED = (
    "SLACK_",
    "WHOWORKED_",
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_",
    "GIT_NAMESPACE",
    "GIT_TRACE",
)
_UNATTENDED = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}
_PIPE_BYTES = 1 << 18
_LOWEST_PRIORITY = 19
_NO_PROGRAMS = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false", "--no-pager")


_running: set[subprocess.Popen[bytes]] = set()


class GitError(UserError):
    """Git failed, in its own words."""


class GitTimeoutError(GitError):
    pass


class Git:
    """Naming the git directory outright also trusts it, whoever owns it."""

    def __init__(
        self,
        git_dir: Path,
        timeout: int,
        environment: Mapping[str, str] = {},
        is_background: bool = False,
        deadline: float = math.inf,
    ) -> None:
        """`timeout` is for each command, and `deadline`, on the monotonic clock, for all of them."""
        self._is_background, self._deadline = is_background, deadline
        self._command = ["git", f"--git-dir={git_dir}", *_NO_PROGRAMS]
        self._timeout = timeout
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(_NOT_INHERITED)}
        self._environment = {**inherited, **_UNATTENDED, **environment}

    def run(self, *arguments: str | bytes, lines: Sequence[str] = ()) -> bytes:
        # A session of its own has no terminal for ssh to prompt on. But Linux shares time out by session,
        # so any other git stays in ours, where its priority counts. Either can be killed whole.
        is_online = self._environment["GIT_ALLOW_PROTOCOL"] != "none"
        try:
            process = subprocess.Popen(
                [*self._command, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=self._environment,
                start_new_session=is_online,
                process_group=None if is_online else 0,
                # Git would otherwise stall whenever this process is too busy to read.
                pipesize=_PIPE_BYTES,
            )
        except FileNotFoundError as error:
            raise GitError("git is not installed, or not on the PATH") from error
        with process:
            _running.add(process)
            if self._is_background:
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
            try:
                seconds = min(self._timeout, self._deadline - time.monotonic())
                output, complaint = process.communicate("".join(f"{x}\n" for x in lines).encode(), seconds)
            except subprocess.TimeoutExpired:
                raise GitTimeoutError(
                    f"git gave up after {self._timeout} s (WHOWORKED_GIT_TIMEOUT)"
                ) from None
            finally:
                _running.discard(process)
                _kill(process)
        if process.returncode:
            raise GitError(_cause(complaint) or f"git ended with status {process.returncode}")
        return output

    def text(self, *arguments: str, lines: Sequence[str] = ()) -> str:
        return decode(self.run(*arguments, lines=lines))

    def attempt(self, *arguments: str) -> str | None:
        output = self.attempt_bytes(*arguments)
        return None if output is None else decode(output)

    def attempt_bytes(self, *arguments: str, lines: Sequence[str] = ()) -> bytes | None:
        """Runs a command whose failure is an answer, and then returns None."""
        try:
            return self.run(*arguments, lines=lines)
        except GitTimeoutError:
            raise
        except GitError:
            return None


def kill_running() -> None:
    """Kills the git commands of every thread of this process."""
    for process in list(_running):
        _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def without_ssh_alias(remote: Remote) -> Remote:
    """With the host that ssh's configuration gives for its name. `ssh -G` connects to nothing."""
    if not remote.is_ssh:
        return remote
    try:
        done = subprocess.run(
            ["ssh", "-G", "--", remote.host],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=10,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return remote
    settings = dict(line.partition(" ")[::2] for line in decode(done.stdout).splitlines())
    real = remote._replace(host=settings.get("hostname", remote.host).lower())
    # A forge's own name may be set to lead to an address or a gateway, which shows no pages.
    return real if real.web_url or not remote.address.host else remote


def _cause(complaint: bytes) -> str:
    said = [line.strip() for line in decode(complaint).splitlines() if line.strip()]
    telling = [line for line in said if not line.lower().startswith(("warning:", "hint:"))][:2]
    return without_secrets("; ".join(line.removeprefix("fatal: ").rstrip(".") for line in telling))[:400]
