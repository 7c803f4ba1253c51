"""`searchers X`, which is also `python manage.py X`."""

import os
import sys
from io import TextIOWrapper
from typing import cast

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "searchers.settings")
    # Names are printed, and a terminal's encoding may lack their letters. stderr does this already.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")
    ):
        arguments.insert(0, "play")
    # The settings are read before a command's own arguments are.
    if arguments[0] == "play" and "--lan" in arguments:
        os.environ["SEARCHERS_LAN"] = "1"
    if arguments[0] == "runserver":
        os.environ["SEARCHERS_DEBUG"] = "1"
    try:
        execute_from_command_line(["searchers", *arguments])
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'the data folder'}: {error.strerror}.")
