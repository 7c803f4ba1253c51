from typing import Any

from django.core.management.commands import migrate

from searchers.management import base
from searchers.storage import housekeeping
from searchers.storage.backups import upgrades


class Command(base.Command, migrate.Command):
    """Django's own, after a backup. Every other command migrates through this one."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if not only_looking and (backup := upgrades.back_up_first()):
            # Not on standard output, which some commands keep for their results.
            self.stderr.write(f"Upgrading the data. It is kept as it was in {backup}.", str)
        super().handle(*args, **options)
        if not only_looking and not upgrades.is_due():
            housekeeping.let_the_file_shrink()
