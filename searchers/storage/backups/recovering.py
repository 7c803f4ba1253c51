"""Taking one campaign out of a backup, and leaving everything else as it is."""

import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from campaigns.accounts import accounts
from campaigns.models import Campaign, User
from campaigns.seats import seats
from rules.errors import Illegal, Malformed
from searchers.storage.backups import archive, restoring
from searchers.storage.campaign_file import read, store

_GMS = """SELECT u.id, u.date_joined FROM campaigns_user u
    JOIN campaigns_membership m ON m.user_id = u.id
    WHERE m.campaign_id = ? AND m.role = 'gm' ORDER BY m.id"""
_UPLOADS = "SELECT upload FROM adventures_adventure WHERE campaign_id = ? ORDER BY id"


class Recovered(NamedTuple):
    campaign: Campaign
    gms: list[User]
    modules_lacking: int


def recover(file: Path, data: Path, wanted: str, gm: User | None) -> Recovered:
    """Adds it as a new campaign: of `gm`, or else of its own GMs, or else of the owner."""
    with archive.working_in(data) as scratch:
        # A folder of its own, since a data folder has its own lock.
        folder = scratch / "data"
        folder.mkdir()
        archive.unpack(file, folder)
        database = folder / archive.DATABASE
        restoring.check_ours(file, database)
        stored = archive.campaigns_in(database)
        campaign_id = pick({pk: campaign.name for pk, campaign in stored.items()}, wanted)
        gms = [gm] if gm else _own_gms(database, campaign_id) or [owner()]
        exported = read.parse(_exported(folder, campaign_id))
        # A campaign file names no uploads, but has the adventures in this order.
        with archive.connect(database) as connection:
            uploads = [name for (name,) in connection.execute(_UPLOADS, [campaign_id])]
        lacking = restoring.bring_modules(uploads, file, folder, data)
        with store.drafted(exported) as campaign:
            for adventure, name in zip(campaign.adventures.all(), uploads, strict=True):
                adventure.upload = name
                adventure.save(update_fields=["upload"])
            store.publish(campaign, gms[0])
        for other in gms[1:]:
            seats.found_campaign(campaign, other)
        return Recovered(campaign, gms, lacking)


def _own_gms(database: Path, campaign_id: int) -> list[User]:
    """Its GMs who still have their accounts. A username, or an id alone, may be another's now."""
    with archive.connect(database) as connection:
        gms = connection.execute(_GMS, [campaign_id]).fetchall()
    return [
        user
        for pk, joined in gms
        for user in User.objects.filter(
            pk=pk, date_joined=datetime.fromisoformat(joined).replace(tzinfo=UTC), is_active=True
        )
    ]


def owner() -> User:
    """The server's owner, who gets a campaign that is nobody else's."""
    if user := accounts.owners().first():
        return user
    raise Illegal("There is no account to give it to. Run `searchers` and make one first.")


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
