from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.models import Campaign
from searchers.management import base, output
from searchers.storage.backups.recovering import pick
from searchers.storage.campaign_file import write


class Command(base.DatabaseCommand):
    help = "Write one campaign to a new campaign file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN", help="its name or number")
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, campaign: str, file: Path, **options: Any) -> None:
        names = dict(Campaign.objects.filter(draft_since=None).values_list("pk", "name"))
        campaign_id = pick(names, campaign)
        output.write(file, write.dump(campaign_id))
        self.stdout.write(f"Wrote {names[campaign_id]} to {file}.")
