import json
import secrets
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from readers import files, statlines
from rules import forecast, limits, rulesets, spells
from rules.errors import Refusal
from rules.monsters.stats import Group
from searchers.management import base


class Command(base.Command):
    help = "Play a party against monsters many times, and print the odds as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--party", type=Path, required=True, help="a file of stat lines")
        parser.add_argument("--monsters", type=Path, required=True, help="a file of stat lines")
        parser.add_argument(
            "--ruleset", default=rulesets.DEFAULT, help=", ".join(rulesets.RULESETS)
        )
        parser.add_argument("--fights", type=int, default=forecast.FIGHTS)
        parser.add_argument("--seed", type=int)

    def handle(self, *args: Any, fights: int, seed: int | None, **options: Any) -> None:
        if not 1 <= fights <= limits.FORECAST_FIGHTS:
            raise CommandError(f"--fights must be from 1 to {limits.FORECAST_FIGHTS:,}.")
        ruleset = rulesets.ruleset_for(options["ruleset"])
        party, monsters = self.groups(options["party"]), self.groups(options["monsters"])
        seed = secrets.randbits(64) if seed is None else seed
        played = forecast.of_stat_lines(ruleset, party, monsters, seed, fights, spells.STARTER)
        if played.fights < fights:
            self.stderr.write(f"These fights are long, so only {played.fights:,} were played.")
        if played.main_threat_ignored:
            self.stderr.write("What was ignored may decide this fight, so expect worse odds.")
        names: tuple[str, ...] = (
            "win",
            "any_down",
            "mean_rounds",
            "mean_kills",
            "mean_xp",
            "fights",
            "unfinished",
        )
        names += ("ignored",)
        self.stdout.write(json.dumps({name: getattr(played, name) for name in names}))

    def groups(self, path: Path) -> list[Group]:
        try:
            readings = statlines.read(files.decode(path.read_bytes()))
        except Refusal as refusal:
            raise CommandError(f"{path}: {refusal}") from refusal
        for reading in readings:
            for doubt in reading.doubts:
                self.stderr.write(f"{path}: {reading.monster.name}: {doubt.text}")
        return [Group(reading.monster, reading.count) for reading in readings]
