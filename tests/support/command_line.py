"""Runs the `whoworked` command in this process. `processes.py` starts real ones."""

import io
import logging
import os
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from bot.cli import app


def run(settings, *arguments, input=""):
    stdout, stderr = io.StringIO(), io.StringIO()
    with (
        patch.dict(os.environ, settings),
        patch("sys.stdin", io.StringIO(input)),
        # `serve` and `mcp` set logging up for a whole process.
        patch.object(logging.root, "handlers", []),
        chdir(settings["WHOWORKED_SOURCE_ROOTS"]),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        pytest.raises(SystemExit) as ending,
    ):
        app.run(list(map(str, arguments)))
    return CompletedProcess(arguments, ending.value.code or 0, stdout.getvalue(), stderr.getvalue())
