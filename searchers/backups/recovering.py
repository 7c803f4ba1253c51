"""Taking one campaign out of a backup, and leaving everything else as it is."""

import os
import subprocess
import sys
from pathlib import Path

from campaigns import accounts
from campaigns.models import Campaign, User
from rules.errors import Illegal, Malformed
from searchers.backups import archive, restoring
from searchers.campaignfile import read, store

_GMS = """SELECT username FROM campaigns_user u JOIN campaigns_membership m ON m.user_id = u.id
    WHERE m.campaign_id = ? AND m.role = 'gm'"""


def recover(file: Path, data: Path, wanted: str) -> tuple[Campaign, User]:
    """It comes back as a new campaign, of its old GM if they are still here, or of the owner."""
    with archive.working_in(data) as drafts:
        # A folder of its own, since a data folder has its own lock.
        folder = drafts / "data"
        folder.mkdir()
        archive.unpack(file, folder)
        database = folder / archive.DATABASE
        restoring.check_ours(file, database)
        campaign_id = pick(
            {pk: one[0] for pk, one in archive.campaigns_in(database).items()}, wanted
        )
        with archive.connect(database) as connection:
            names = [name for (name,) in connection.execute(_GMS, [campaign_id])]
        gm = User.objects.filter(username__in=names).first() or accounts.owners().first()
        if gm is None:
            raise Illegal("There is no account to give it to. Run `searchers` and make one first.")
        return store.create(read.parse(_exported(folder, campaign_id)), gm), gm


def pick(names: dict[int, str], wanted: str) -> int:
    """By number or by name."""
    found = [pk for pk, name in names.items() if wanted.casefold() == name.casefold()]
    found = [pk for pk in names if str(pk) == wanted] or found
    if len(found) != 1:
        listed = "; ".join(f"{pk}: {name}" for pk, name in names.items()) or "none"
        raise Malformed(f"Name one campaign, or give its number. There are: {listed}.")
    return found[0]


def _exported(folder: Path, campaign_id: int) -> bytes:
    """In a process of its own, which upgrades the copy and opens it as its database."""
    target = folder / "campaign.json"
    command = ["export_campaign", str(campaign_id), str(target)]
    done = subprocess.run(
        [sys.executable, "-P", "-c", "from searchers.cli import main; main()", *command],
        env=os.environ | {"SEARCHERS_DATA": str(folder), "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise Malformed(f"That campaign cannot be read. {done.stderr.strip()[-300:]}")
    return target.read_bytes()
