"""Every page, action and command: on a new campaign, a three-year one, and a tenth of that."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from bench import printing
from bench.report import Result
from bench.rows import growth
from bench.server import ROOT, Server, serving
from bench.table import Plan

NEW = Plan(monsters=0, owner=True)
YEARS = replace(growth.YEARS, evenings=156)
TENTH = replace(YEARS, past_fights=16, entries=500, evenings=16)
_MOST, _MOST_GROWTH, _MOST_LOAD_SECONDS, _WORST = 2.5, 1.2, 5, 10

# What is not done in play. Any other URL is, and so is a new one until it is named here.
_BETWEEN_EVENINGS = """
home health favicon new-campaign settings archive delete-campaign load-campaign download-campaign
link join come-back come-back-by-name signin signout signup password delete-account gms invite-gm
set-signup players invitation pick-address display-link answer-return remove-player set-role
new-phone sign-out-phones own-seat print ledger-csv rules
kit kit-file edit-kit kit-preview new-spell edit-spell remove-spell
add-monster edit-monster delete-monster
add-adventure begin-adventure review-adventure printed-page module-pages download-adventure
edit-adventure delete-adventure add-section edit-section arrange-section add-room edit-room
split-room arrange-room add-table edit-table delete-table add-picture pick-map delete-picture
pin-room draw-map
""".split()
# No page waits for them, and the row `forecast` has their target.
_ODDS = ("fight-forecast", "encounter-forecast", "lineup-forecast")
# Ending an evening takes a backup of the whole server.
_BACKUP = "POST end-evening"
_COMMANDS = (
    "kit fantasy",
    "statline party.txt",
    "forecast --party party.txt --monsters orcs.txt",
    "adventure module.md",
    "export_monsters roster.csv",
    "import_monsters orcs.txt --replace",
    "export_campaign 1 Keep.json",
    "backup backup.zip",
    "import_campaign Keep.json",
    "restore backup.zip",
    "signin {gm}",
    "demo",
    "migrate",
)
_SERVING = ("play", "runserver", "__init__")


class Swept(NamedTuple):
    gm: str
    baseline: float
    # By words such as "GET ledger as a player" or "POST turn attack".
    ratios: dict[str, float]
    untimed: list[str]

    def ratio(self, words: str) -> float:
        return self.ratios.get(words, 0)


def name_in(words: str) -> str:
    return words.split()[1]


def in_play(name: str) -> bool:
    return name not in (*_BETWEEN_EVENINGS, *_ODDS) and not name.startswith("admin")


def _commands(server: Server, gm: str) -> Iterator[tuple[str, float]]:
    known = {path.stem for path in ROOT.glob("searchers/management/commands/*.py")}
    assert known == {line.split()[0] for line in _COMMANDS} | {*_SERVING}
    with TemporaryDirectory() as folder:
        Path(folder, "party.txt").write_text("Mara (AC 7 MV 9 HD 1 hp 6 #AT 1 D 1d8 sword)")
        Path(folder, "orcs.txt").write_text("2 orcs: AC 6, HD 1, #AT 1, D 1-6")
        Path(folder, "module.md").write_text(printing.module(30))
        for line in _COMMANDS:
            command, began = line.format(gm=gm).split(), perf_counter()
            subprocess.check_output([*server.manage, *command], env=server.env, cwd=folder)
            yield f"command {command[0]}", perf_counter() - began


def _swept(plan: Plan) -> Swept:
    with serving() as server:
        command = [*server.manage, "sweep", str(server.port), json.encode(plan).decode()]
        swept = json.decode(subprocess.check_output(command, env=server.env), type=Swept)
        if plan != TENTH:
            for words, seconds in _commands(server, swept.gm):
                swept.ratios[words] = seconds / swept.baseline
    return swept


def _listed(figures: dict[str, float], most: float, of: str) -> tuple[str, str, bool]:
    over = sum(figure > most for figure in figures.values())
    worst = sorted(figures, key=figures.__getitem__, reverse=True)[: min(_WORST, max(1, over))]
    named = ", ".join(f"`{words}` {figures[words]:.2f} ×" for words in worst)
    return f"{over} of {len(figures)} over; {named}", f"≤ {most} × {of}", not over


def measure() -> Iterator[Result]:
    new, years, tenth = map(_swept, (NEW, YEARS, TENTH))
    costs = {words: max(new.ratio(words), years.ratio(words)) for words in years.ratios}
    ranked = sorted(costs, key=costs.__getitem__, reverse=True)
    played = [words for words in ranked if "command" not in words and in_play(name_in(words))]
    played.remove(_BACKUP)
    for words in played[:_WORST]:
        measured = f"{new.ratio(words):.2f} × new, {years.ratio(words):.2f} × after three years"
        yield Result(f"`{words}`", measured, f"≤ {_MOST} × baseline", costs[words] <= _MOST)
    each = {words: costs[words] for words in played}
    yield Result("every page and action in play", *_listed(each, _MOST, "baseline"))
    # Beneath the baseline, a fifth is less than the noise.
    each = {words: years.ratio(words) / max(1, tenth.ratio(words)) for words in played}
    yield Result("the same after three years", *_listed(each, _MOST_GROWTH, "a tenth of that"))
    rest = [words for words in ranked if words not in played]
    for title, kind in (("the dearest requests outside play", False), ("the commands", True)):
        worst = [words for words in rest if ("command" in words) == kind][:_WORST]
        named = (f"`{w}` {new.ratio(w):.0f} × new, {years.ratio(w):.0f} × later" for w in worst)
        yield Result(title, "; ".join(named), "none", True)
    untimed = ", ".join(f"`{name}`" for name in years.untimed if in_play(name))
    yield Result("in play, but not timed", untimed, "none", True)
    load = years.ratio("POST load-campaign") * years.baseline
    target = f"≤ {_MOST_LOAD_SECONDS} s"
    yield Result("loading three years", f"{load:.1f} s", target, load <= _MOST_LOAD_SECONDS)
