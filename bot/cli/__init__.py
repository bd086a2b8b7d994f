"""The `whoworked` command."""


def main() -> None:
    # Each child process imports the script that started us, and needs none of the commands.
    from bot.cli.app import run_as_process

    run_as_process()
