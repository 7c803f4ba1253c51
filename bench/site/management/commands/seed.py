from argparse import ArgumentParser
from typing import Any

from msgspec import json

from bench.site import seeding
from bench.table import Plan
from searchers.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Make a campaign for each plan in a JSON list, and print how to reach them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("plans")

    def handle(self, *args: Any, plans: str, **options: Any) -> None:
        tables = [seeding.table(plan) for plan in json.decode(plans, type=list[Plan])]
        self.stdout.write(json.encode(tables).decode())
