"""What automatic play and the forecast choose to do."""

from rules import effects
from rules.effects import Spell
from rules.fight import choices, commands, magic
from rules.fight.order import Turn
from rules.fight.scene import Scene
from rules.fight.state import Combatant, Fight

# A condition that neither hurts nor puts out is reckoned as this many hit points.
_HINDRANCE = 1


def special(
    scene: Scene, turn: Turn
) -> commands.Unleash | commands.Cast | commands.TurnUndead | None:
    """A monster's breath or spell at its first chance; a caster's if it beats their weapon."""
    fight, actor = scene.fight, turn.actor
    best: commands.Cast | None = None
    most = _weapon_worth(actor) if actor.is_pc else 0
    for special in choices.specials(fight, turn):
        if special.left == 0:
            continue
        if special.routine is not None and _will_breathe(fight, actor, special):
            return commands.Unleash(special.routine, special.targets)
        if special.kind == "turning" and magic.turnable(scene, actor):
            return commands.TurnUndead()
        if special.spell:
            worth, targets = _spell_worth(scene, actor, special.spell)
            if worth > most:
                best, most = commands.Cast(special.name, targets), worth
    return best


def _will_breathe(fight: Fight, monster: Combatant, breath: choices.Special) -> bool:
    """As often as is printed. If that is not, once a fight, unless it has nothing else."""
    again = breath.left is None and breath.name in monster.used and choices.weapons(fight, monster)
    return bool(breath.targets) and not again


def _weapon_worth(pc: Combatant) -> float:
    """About half of all blows hit."""
    return max((blow.damage.mean / 2 for blow, *_ in pc.routines if blow.damage), default=0)


def _spell_worth(scene: Scene, caster: Combatant, spell: Spell) -> tuple[float, tuple[str, ...]]:
    """The hit points that it can be expected to take out of the fight, and from whom."""
    effect = spell.effect
    if not spell.hostile:
        wanted = spell.fighting and effect.condition and spell.name not in caster.used
        return (_HINDRANCE / 2 if wanted else 0), choices.targets_of(scene.fight, caster, spell)
    left = effect.leaves
    worths = []
    for combatant in scene.fight.opposing(caster):
        if effects.is_immune(combatant, effect):
            continue
        harm = min(combatant.hp, effect.damage.mean) if effect.damage else _HINDRANCE
        saved = effects.save_of(scene.ruleset, combatant).percent / 100 if effect.save else 0
        worths.append(
            ((1 - saved) * (combatant.hp if left and left.puts_out else harm), combatant.name)
        )
    if not spell.whole_room:
        worths = sorted(worths, key=lambda pair: -pair[0])[: spell.level]
    return sum(worth for worth, _ in worths), tuple(name for _, name in worths)


def weapon_and_target(
    fight: Fight, pc: Combatant, target: Combatant
) -> tuple[int, Combatant] | None:
    """The weapon in hand if it will do, else the best that can harm the target, or another."""
    if not pc.behind and pc.routines and choices.can_harm(fight, pc.routines[pc.weapon][0], target):
        return pc.weapon, target
    usable = choices.weapons(fight, pc)
    for foe in (target, *fight.enemies(pc)):
        if able := [at for at in usable if choices.can_harm(fight, pc.routines[at][0], foe)]:
            return best_of(pc, able), foe
    return (best_of(pc, usable), target) if usable else None


def best_of(pc: Combatant, weapons: list[int]) -> int:
    def mean(number: int) -> float:
        damage = pc.routines[number][0].damage
        return damage.mean if damage else 0

    return max(weapons, key=mean)
