"""The starter spells. As a migration it runs once, so an edit or deletion is never undone."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Name, level, what it does (words are flags or a danger size; dice are healing), text.
SPELLS = [
    ("Sleep", 1, "fighting whole_room save_avoids puts_out", "Those who fail to save slump where they stand and snore until the fight is over."),
    ("Magic Missile", 1, "fighting person", "A dart of light that never misses."),
    ("Charm", 1, "save_avoids puts_out", "The target takes the reader for an old friend and will not raise a hand."),
    ("Cure Wounds", 1, "1d8", "Cuts close under the reader's palm."),
    ("Light", 1, "whole_room", "A steady glow follows the reader, as bright as a lantern."),
    ("Detect Magic", 1, "whole_room", "Whatever is enchanted gives off a faint shimmer."),
    ("Read Languages", 1, "", "The target understands any writing, though not its codes."),
    ("Hold Portal", 1, "fighting", "One door stays shut, whatever beats on it."),
    ("Web", 2, "fighting save_avoids puts_out", "Sticky ropes pin the targets. They burn easily."),
    ("Invisibility", 2, "", "The targets cannot be seen until they strike a blow."),
    ("Knock", 2, "", "Locks turn and bars lift by themselves, loudly."),
    ("Levitate", 2, "", "The targets drift up or down at will, but not sideways."),
    ("Burning Ray", 2, "fighting save_avoids horse", "Threads of white heat leap from the page."),
    ("Fireball", 3, "fighting whole_room save_avoids horse", "The room fills with flame. Mind who is in it."),
    ("Lightning Bolt", 3, "fighting save_avoids ogre", "A bolt jumps from one target to the next."),
    ("Hold Person", 3, "fighting save_avoids puts_out", "The targets freeze, able only to breathe and stare."),
    ("Fly", 3, "", "The targets fly as fast as they could run unarmoured."),
    ("Water Breathing", 3, "whole_room", "Water serves as air."),
    ("Cure Grave Wounds", 4, "2d8", "Bones knit and the fallen sit up."),
    ("Killing Cloud", 5, "fighting whole_room save_avoids ogre", "A yellow fog rolls along the floor."),
]  # fmt: skip
FLAGS = ("fighting", "whole_room", "save_avoids", "puts_out")


def add_spells(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    spell = apps.get_model("characters", "Spell")
    for name, level, does, text in SPELLS:
        words = does.split()
        spell.objects.using(schema_editor.connection.alias).create(
            name=name,
            level=level,
            text=text,
            danger=next((word for word in words if word in ("person", "horse", "ogre")), ""),
            healing=next((word for word in words if word[0].isdigit()), ""),
            **{flag: flag in words for flag in FLAGS},
        )


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]
    operations = [migrations.RunPython(add_spells, migrations.RunPython.noop)]
