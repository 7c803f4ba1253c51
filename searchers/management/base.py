"""What all our commands share."""

from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from rules.errors import Refusal


class Command(BaseCommand):
    """Fails with one clear line."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        except DatabaseError as error:
            cause = " ".join(str(error).split())
            raise CommandError(f"The database cannot be used: {cause}") from error

    def prepare(self) -> None:
        pass


class DatabaseCommand(Command):
    """Brings the database up to date first, so that it works on an empty data folder."""

    def prepare(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
