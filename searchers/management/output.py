"""Writing the file that a command was given, without destroying what is there."""

from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError

from web import safe_write


def check_free(file: Path, is_replaceable: Callable[[Path], bool], otherwise: str) -> None:
    """Refuses a file that holds anything, unless the command knows that it may go."""
    if not file.exists():
        return
    if not file.is_file():
        raise CommandError(f"{file} is not a file. Name one.")
    if file.stat().st_size and not is_replaceable(file):
        raise CommandError(f"{file} {otherwise}, so it is left as it is. Name another file.")


def write(
    file: Path,
    data: bytes,
    is_replaceable: Callable[[Path], bool] = lambda file: False,
    otherwise: str = "is there already",
) -> None:
    """Writes the whole file or none of it. One that holds the same already is no obstacle."""

    def loses_nothing(file: Path) -> bool:
        is_same = file.stat().st_size == len(data) and file.read_bytes() == data
        return is_same or is_replaceable(file)

    try:
        check_free(file, loses_nothing, otherwise)
        safe_write.write(file.resolve(), data, file.stat().st_mode if file.exists() else 0o666)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
