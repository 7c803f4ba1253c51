"""`python -m tests.frozen` adds the next numbered set, in today's formats."""

import os
import shutil
import tempfile
from pathlib import Path

import django

FROZEN = Path(__file__).parent


def freeze(data, folder):
    from django.core.management import call_command

    from adventures.importing import adventure_file
    from readers import kit_files
    from rules import kits
    from searchers.storage.backups import archive
    from searchers.storage.campaign_file import write
    from tests.factories import GmUserFactory
    from tests.searchers.storage import sample_campaign

    call_command("migrate", verbosity=0)
    campaign = sample_campaign.build(GmUserFactory(username="gm"))
    sample_campaign.add_details(campaign)

    folder.mkdir()
    (folder / "campaign.json").write_bytes(write.dump(campaign.pk))
    (folder / "adventure.json").write_bytes(adventure_file.dump(campaign.adventures.get()))
    (folder / "kit.toml").write_text(kit_files.dump(kits.shipped("fantasy")), "utf-8")
    archive.write(data, data / "backup.zip")
    shutil.copyfile(data / "backup.zip", folder / "backup.zip")
    archive.copy_database(data / archive.DATABASE, folder / archive.DATABASE)


with tempfile.TemporaryDirectory() as data:
    Path(data, "secret-key").write_text("frozen-for-tests-and-no-secret")
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": "searchers.settings",
        "SEARCHERS_DATA": data,
        "DATABASE_URL": "",
    }
    django.setup()
    folder = FROZEN / f"{len(list(FROZEN.glob('*/campaign.json'))) + 1:03}"
    freeze(Path(data), folder)
    print(f"Made {folder}. Commit it, and never change it.")
