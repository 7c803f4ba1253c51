"""The game moved to other worlds: the sprawl, space and 1944."""

from rules.items import gear
from rules.items.gear import Armour
from rules.kits.values import CharacterClass, Kit, Names, Ware, WeaponKind, Words


def _listed(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


def _gun(name: str, damage: str, examples: str, *, two_handed: bool = False) -> WeaponKind:
    return WeaponKind(name, damage, _listed(examples), from_behind=True, two_handed=two_handed)


def _armours(*names: str) -> tuple[Armour, ...]:
    """The published four weights, under other names."""
    weights = zip(names, gear.ARMOURS.values(), strict=True)
    return tuple(
        Armour(name, armour.ac_descending, armour.ac_ascending, armour.movement, armour.feet)
        for name, armour in weights
    )


def _shield(name: str) -> Armour:
    return Armour(name, -1, 1, -1, -5)


CYBERPUNK = Kit(
    name="Cyberpunk",
    summary="Neon, rain and corporate money. Two picks each.",
    picks=2,
    armours=_armours("street clothes", "armoured coat", "vest", "exoskeleton"),
    shield=_shield("implanted plates"),
    weapon_kinds=(
        WeaponKind("small", "1d4", _listed("knife, shock glove, razor nails"), from_behind=True),
        _gun("pistol", "1d6", "pistol, needler, revolver"),
        WeaponKind("blade", "1d8", _listed("katana, monowire, arm blade")),
        _gun("rifle", "1d10", "assault rifle, shotgun", two_handed=True),
        _gun("heavy", "2d6", "minigun, rail gun", two_handed=True),
    ),
    classes=(
        CharacterClass("samurai", to_initiative=1, note="Wired reflexes, for hire."),
        CharacterClass("infiltrator", to_stunts=1, note="Gets in where nobody was asked."),
        CharacterClass("hacker", to_saves=1, note="Locks, cameras and ice are checks, as saves."),
    ),
    words=Words(coin="creds", scroll="program", potion="stim", book="cartridge"),
    prices=(
        Ware("Flashlight", 5),
        Ware("Burner phone", 10),
        Ware("Noodles for a week", 5),
        Ware("Climbing line", 15),
        Ware("Gas mask", 20),
        Ware("Lock spoofer", 60),
        Ware("Signal jammer", 120),
        Ware("Night goggles", 150),
        Ware("Forged ID", 200),
        Ware("Camera drone", 300),
        Ware("Cyberdeck", 500),
        Ware("Pistol", 50),
        Ware("Assault rifle", 250),
        Ware("Armoured coat", 80),
        Ware("Vest", 200),
        Ware("Exoskeleton", 900),
        Ware("Stim", 100, potion=True),
    ),
    names=Names(
        first=_listed(
            "Akira, Bex, Cass, Dex, Echo, Hana, Ito, Jin, Kade, Lux, Mika, Nyx, Rook, Zed"
        ),
        last=_listed("Zero, Chrome, Nine-lives, Static, Okafor, Tanaka, Volkov, Glitch, Reyes"),
        trades=_listed(
            "fired bodyguard, bike courier, back-street surgeon, data thief, former cop, "
            "pit fighter, drone mechanic"
        ),
        habits=_listed(
            "still owes for both arms, never sleeps in one place twice, keeps a real cat, "
            "hears adverts in their dreams, pays only in cash, is legally dead"
        ),
    ),
    foes=(
        "Street Punk: AC 9 [10]; HD 1; Atk knife (1d4) or pistol (1d6); MV 12",
        "Gang Boss: AC 7 [13]; HD 3; Atk shotgun (1d10); MV 9",
        "Security Guard: AC 7 [13]; HD 1; Atk pistol (1d6); MV 9",
        "Corporate Trooper: AC 5 [15]; HD 2; Atk assault rifle (1d10); MV 6",
        "Cyberhound: AC 6 [14]; HD 2; Atk bite (1d8); MV 18",
        "Hunter Drone: AC 5 [15]; HD 1; Atk needler (1d6); MV fly 18; Fearless: yes",
        "Sentry Turret: AC 3 [17]; HD 3; Atk 2 bursts (1d8); MV 0; Fearless: yes",
        "Corporate Assassin: AC 4 [16]; HD 5; Atk 2 blades (1d8); MV 15",
        "Rogue Cyborg: AC 3 [17]; HD 6; Atk 2 fists (1d10); MV 9; Fearless: yes",
        "Spider Tank: AC 1 [19]; HD 10; Atk 2 miniguns (2d6); MV 9; Fearless: yes",
    ),
)

SPACE = Kit(
    name="Space",
    summary="A small crew, a patched ship and derelicts to search.",
    armours=_armours("jumpsuit", "vacuum suit", "combat suit", "powered suit"),
    shield=_shield("force field"),
    weapon_kinds=(
        WeaponKind("small", "1d4", _listed("stun rod, cutter, spanner"), from_behind=True),
        _gun("blaster", "1d6", "blaster, laser pistol"),
        WeaponKind("melee", "1d8", _listed("vibroblade, boarding axe")),
        _gun("heavy", "1d10", "blaster rifle, plasma lance", two_handed=True),
    ),
    classes=(
        CharacterClass("marine", to_hit=1, level_cost=2200, note="First through the airlock."),
        CharacterClass(
            "pilot",
            hit_die=6,
            armours=("jumpsuit", "vacuum suit", "combat suit"),
            to_initiative=2,
            to_stunts=1,
            note="Flies anything once.",
        ),
        CharacterClass(
            "engineer",
            hit_die=6,
            weapons=("small", "blaster", "melee"),
            to_saves=2,
            note="Mending and overriding are checks, as saves.",
        ),
        CharacterClass(
            "android",
            hp_per_die=1,
            level_cost=3000,
            top_level=8,
            immunities=("sleep", "poison"),
            sees_in_dark=True,
            note="Needs no air.",
        ),
    ),
    words=Words(coin="credits", scroll="gadget", potion="medikit", book="device"),
    prices=(
        Ware("Glow rod", 1),
        Ware("Ration packs for a week", 5),
        Ware("Air tank", 10),
        Ware("Hull patch", 10),
        Ware("Tether, 50′", 5),
        Ware("Communicator", 25),
        Ware("Magnetic boots", 40),
        Ware("Tool kit", 50),
        Ware("Scanner", 150),
        Ware("Jet pack", 400),
        Ware("Blaster", 60),
        Ware("Blaster rifle", 200),
        Ware("Vacuum suit", 100),
        Ware("Combat suit", 300),
        Ware("Powered suit", 1000),
        Ware("Force field", 250),
        Ware("Medikit", 100, potion=True),
    ),
    names=Names(
        first=_listed("Anya, Bram, Cleo, Dara, Emeka, Faye, Ilya, Juno, Kai, Mei, Orin, Tycho"),
        last=_listed("Adeyemi, Castellan, Halley, Kepler, Marsh, Novak, Sato, Vega, of Ceres"),
        trades=_listed(
            "ice hauler, asteroid prospector, navy washout, smuggler, colony orphan, "
            "salvage diver, ship's cook"
        ),
        habits=_listed(
            "has never stood on a planet, checks every seal twice, slept for eighty years, "
            "grows tomatoes in a locker, talks to the ship, is wanted on three moons"
        ),
    ),
    foes=(
        "Space Pirate: AC 7 [13]; HD 1; Atk blaster (1d6); MV 9",
        "Pirate Captain: AC 5 [15]; HD 4; Atk vibroblade (1d8) or blaster (1d6); MV 9",
        "Shock Trooper: AC 5 [15]; HD 2; Atk blaster rifle (1d10); MV 6",
        "Repair Robot: AC 6 [14]; HD 1; Atk cutter (1d4); MV 6; Fearless: yes",
        "War Robot: AC 2 [18]; HD 6; Atk 2 cannons (1d10); MV 6; Fearless: yes",
        "Duct Crawler: AC 7 [13]; HD 1/2; Atk bite (1d3); MV 15",
        "Hive Warrior: AC 4 [16]; HD 3; Atk 2 claws (1d6); MV 15; Fearless: yes",
        "Hive Queen: AC 3 [17]; HD 9; Atk 2 claws (1d10), sting (1d6 + poison); MV 9",
        "Spore Walker: AC 8 [12]; HD 2; Atk touch (1d4 + paralysis); MV 6; Fearless: yes",
        "Void Eel: AC 6 [14]; HD 5; Atk bite (2d6); MV fly 18",
    ),
)

WW2 = Kit(
    name="1944",
    summary="A squad behind the lines, from pistol to machine gun.",
    armours=_armours("fatigues", "greatcoat", "flak vest", "assault plates")[:3],
    shield=_shield("helmet"),
    weapon_kinds=(
        WeaponKind("knife", "1d4", _listed("knife, bayonet, spade"), from_behind=True),
        _gun("pistol", "1d6", "pistol, revolver"),
        _gun("rifle", "1d8", "rifle, carbine"),
        _gun("submachine gun", "1d10", "submachine gun"),
        _gun("machine gun", "2d6", "machine gun"),
    ),
    classes=(
        CharacterClass(
            "rifleman",
            weapons=("knife", "pistol", "rifle", "submachine gun"),
            to_hit=1,
            to_hit_with=("rifle",),
        ),
        CharacterClass("sergeant", hp_per_die=1, level_cost=2500, to_initiative=1),
        CharacterClass(
            "scout",
            hit_die=6,
            armours=("fatigues", "greatcoat"),
            weapons=("knife", "pistol", "rifle"),
            to_stunts=2,
            to_damage=1,
        ),
        CharacterClass(
            "medic",
            hit_die=6,
            level_cost=1500,
            weapons=("knife", "pistol"),
            picks=2,
            to_saves=2,
            note="First aid is a check, as a save.",
        ),
    ),
    words=Words(coin="dollars", scroll="signal", potion="first-aid kit", book="code book"),
    prices=(
        Ware("Flashlight", 2),
        Ware("Flare", 1),
        Ware("Rations for a week", 3),
        Ware("Canteen", 1),
        Ware("Cigarettes", 0.5),
        Ware("Rope, 50′", 1),
        Ware("Wire cutters", 3),
        Ware("Map and compass", 5),
        Ware("Binoculars", 30),
        Ware("Grenade", 5),
        Ware("Demolition charge", 25),
        Ware("Field radio", 150),
        Ware("Forged papers", 100),
        Ware("Pistol", 25),
        Ware("Rifle", 80),
        Ware("Helmet", 3),
        Ware("Flak vest", 40),
        Ware("First-aid kit", 20, potion=True),
    ),
    names=Names(
        first=_listed("Al, Betty, Chuck, Dot, Eddie, Frank, Hank, Irene, Joe, Lou, Odette, Stan"),
        last=_listed("Baker, Dubois, Kowalski, MacLeod, Moreno, O'Hara, Rossi, Singh, Weiss"),
        trades=_listed(
            "farmhand, docker, schoolteacher, cab driver, coal miner, jazz drummer, bank clerk"
        ),
        habits=_listed(
            "writes home every night, lied about their age, cheats at cards, can sleep anywhere, "
            "carries a dented harmonica, speaks kitchen French"
        ),
    ),
    foes=(
        "Conscript: AC 9 [10]; HD 1/2; Atk rifle (1d8); MV 12",
        "Sentry: AC 8 [11]; HD 1; Atk rifle (1d8); MV 12",
        "Infantryman: AC 6 [14]; HD 1; Atk rifle (1d8) or bayonet (1d4); MV 9",
        "Veteran Sergeant: AC 6 [14]; HD 3; Atk submachine gun (1d10); MV 9",
        "Enemy Officer: AC 7 [13]; HD 2; Atk pistol (1d6); MV 12",
        "Sniper: AC 7 [13]; HD 3; Atk rifle (1d8+2); MV 12",
        "Machine Gunner: AC 5 [15]; HD 2; Atk machine gun (2d6); MV 6",
        "Guard Dog: AC 7 [13]; HD 1; Atk bite (1d6); MV 18",
        "Armoured Car: AC 2 [18]; HD 6; Atk machine gun (2d6); MV 24; Fearless: yes",
        "Tank: AC 0 [20]; HD 10; Atk cannon (4d8) or machine gun (2d6); MV 12; Fearless: yes",
    ),
)
