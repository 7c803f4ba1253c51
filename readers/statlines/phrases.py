"""The phrases that tell of a power, and those that only deny or mention one.

Each kind is cut out once read, so the order matters: "immune to poison" is gone before any poison
is looked for.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from readers.statlines.casting import PER_DAY, take_spells
from readers.statlines.numbers import HAS_DICE, ROLLED, dice_or_none
from readers.statlines.reading import quoted
from readers.statlines.terms import HALVES, RECHARGE, breath_in, delay_in, has_terms
from readers.statlines.words import BLOWS, NUMBERS, nouns
from rules import clock, limits
from rules.dice import Dice
from rules.monsters.powers import Kind, Power


class Finding(Struct, frozen=True):
    """With no power, it is only a doubt."""

    power: Power | None
    doubt: str = ""
    # The attack that the phrase gives it to, such as "sting".
    blow: str = ""
    # Terms with no subject, such as "save for half". They are a breath's, if the monster has one.
    terms: Power | None = None


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_TELLING = _any(
    r"poison|venom|paraly|petri|stone|drain|blood|constrict|squeez|strangl|regen|heal"
    r"|regain|recover"
    r"|silver|magic|enchant|weapon|mundane|undead|immun|affect|cannot be|breath|gaze"
    r"|spell|cast|knows"
    r"|memori|prepared|sav(?:e|ing)|round|/r|level|cling|attach|suck|\+\d"
    r"|day|daily|equal|current|remaining|hal[fv]|1st|first"
)
_SENTENCES = _any(r"(?<!\bvs)(?<!\bv)\.(?: |$)|[!?] |;(?![^()]*\))|\n| \| ")
_CLAUSES = _any(r",? \b(?:but|though|although|however|whereas|while)\b")
_OTHER_FIELD = _any(
    r"(?:sv|saves?|saving throws?)\b(?!.*\bor\b)(?! (?:vs|versus|against)\b)"
    r"|(?:treasure|equipment|gear|loot|possessions|items|tt|diet|languages?|weakness(?:es)?"
    r"|vulnerabilit\w+|(?:damage )?resistances?)\b"
)
_LABEL = _any(
    r"^(?:sa|sd|sp|sq|spec|specials?(?: (?:att|def|abil|qual)\w+)?|abilities|powers|type)\b[:.]? ?"
)

_HARM = r"(?:hit|harm|hurt|damag|wound|injur|affect|struck|strik|slain|kill|vulnerab|touched)\w*"
_ARMS = r"(?:silver\w*|magic\w*|enchanted|\+\d)"
_PLAIN = r"(?:normal|non-? ?magic\w*|mundane|ordinary|plain|unenchanted|non-? ?silver\w*)"
_FEW = r"(?:[\w+/'-]+,? ){0,5}?"
_ONLY = _any(
    rf"\bonly {_FEW}{_HARM} {_FEW}{_ARMS}[^,()]*|\b{_HARM} only {_FEW}{_ARMS}[^,()]*"
    rf"|\bonly {_FEW}{_ARMS}[,/]? ?{_FEW}{_HARM}"
    rf"|(?:\b(?:needs?|requires?) {_FEW})?(?<![\w+])(?!\+\d to hit){_ARMS}[,/]? ?"
    r"(?:(?:or|and|better|greater|weapons?|needed|required|is|are"
    rf"|{_ARMS})[ /])*to (?:be )?(?:hit|harm|damage|wound)\b(?! [-+]\d)"
    rf"|(?<![\w+]){_ARMS}(?:(?: or | and |/){_ARMS})? (?:weapons? )?only\b"
    rf"|^only {_ARMS}(?:(?: or | and |/){_ARMS})?(?: weapons?)?$"
    rf"|\b(?:immun\w+ to|impervious to|invulnerable to|un{_HARM} by|no damage from|ignores?"
    rf"|(?:not|cannot|can't) (?:be )?{_HARM} by) (?:\w+,? ){{0,6}}?{_PLAIN}(?:,? "
    rf"(?:or |and )?{_PLAIN})? "
    r"(?:weapon|attack|damage|steel|arms|blade)[^,()]*(?:[,(] ?(?:except|unless"
    r"|other than)[^,()]*)?"
    rf"|\b{_PLAIN} (?:weapons?|attacks?|steel) (?:(?:cannot|can't|do not|don't|does not) {_HARM}"
    r"|(?:do|does|deal|have|has) no(?:thing| )|glances? off|pass(?:es)? through|are useless)[^,()]*"
    rf"|\b(?:cannot|can't) be {_HARM} (?:except|save|but) (?:by|with) {_FEW}{_ARMS}[^,()]*"
    r"|\bmundane damage immunity.*"
)
_BANES = {
    "sleep": "sleep",
    "charm": "charm",
    "hold": r"hold|held",
    "poison": "poison|venom",
    "paralysis": "paraly",
}
_BANE = "|".join(_BANES.values())
_IMMUNE = _any(
    r"\b(?:immun(?:e|ity|ities)\b|unaffected by|(?:not|never|n't) (?:be )?affected by|impervious to"
    r"|not subject to|(?:cannot|can't) be (?=charmed|held|poisoned|paraly|put to sleep|slept))"
    # The list ends where another power begins: "immune to sleep, regenerates 3".
    r"(?:(?!(?:,|\band) (?:and )?(?:regen|drains|breathes|casts|its\b|their\b|has\b"
    r"|have\b|can\b|is\b|are\b"
    r"|paraly[sz]es|poisonous|undead|\w+ (?:bite|sting|touch|gaze|breath)\b))[^()])*"
    rf"|\b(?:(?:{_BANE})\w*(?:, |/| and | & ))*(?:{_BANE})\w*[- ]immun\w+"
    rf"|\b(?:(?:{_BANE})\w*(?:,? and |,? or |, ))*(?:{_BANE})\w* (?:spells? )?"
    r"(?:(?:has|have) no effect|(?:do|does)(?: not|n't) (?:affect|work))"
)
_DENIED = _any(
    r"(?:\b(?:not|never|cannot|no(?! (?:more than|sav|damage|dmg|attack|roll|need|hit))|nor"
    r"|neither|lacks?|lacking"
    r"|without(?! (?:an? )?(?:sav|roll|attack))|unable|loses? (?:its|their|the)|lost"
    r"|unlike|resist\w*|vulnerable"
    r"|susceptible|cures?|cured|neutrali[sz]\w+|detects?|fears?(?= [a-z])|afraid"
    r"|hates?|hunts?|protect\w+"
    r"|(?:potion|scroll|vial|flask|bottle|jar|ring|wand|dose|pot|phial|bag"
    r"|sac)s? (?:of|full)|antidote|anti-?venom"
    r"|(?:died|dying|dead|suffering|killed|slain|sick) (?:of|from|by)|(?:was|were"
    r"|been) (?=\w+ed\b|turned)"
    r"|(?:carry|carries|carrying|sells?|brews?|keeps?"
    r"|owns?)(?! (?:\S+ ){0,2}(?:poisoned|envenomed)))\b"
    r"|n't\b|\bnon-?(?=lethal|poison|venom)|[-+]\d (?:bonus )?(?:on"
    r"|to) (?:all )?sav\w+|\bsaves? at \+\d (?=vs|against))"
    r"(?:[^,()]|,(?= (?:\w+,? )?(?:or|nor) ))*"
)
_SCENERY = _any(
    r"\b(?:traps?|trapped|needles?|chest|coffer|lock|door|fountain|pool|well|potion"
    r"|wine|food|mushrooms?"
    r"|berries|altar|worth|harvest\w*|alchemists?)\b"
)
_NUMBER = rf"\d{{1,3}}|{'|'.join(NUMBERS)}"
_EACH_ROUND = r" ?(?:/ ?|(?:per|a|each|every) (?:\w+ )?)(?:round|rnd|rd|r)\b"
_HP = r"(?: ?(?:hps?|hit points?|points?|pts?|damage|dmg)\b\.?(?: of)?)*"
_REGENERATES = _any(r"\bregen(?:erat(?:e|es|ion|ing))?\b")
_REGAINS = _any(
    r"\b(?:regen\w*|heal(?:s|ing)?|regain(?:s|ing)?"
    rf"|recover(?:s|ing)?)\b[^,]{{0,40}}?(?<![\w+-])(?P<amount>{ROLLED}"
    rf"|{_NUMBER}){_HP}{_EACH_ROUND}"
)
_RATE = _any(
    rf"\bregen\w*[ :(]+(?:at )?(?P<amount>{ROLLED}|{_NUMBER})\b(?! rounds?| turns?){_HP}"
    r"(?P<slowly> ?(?:/ ?|(?:per|an?|each|every) )(?:turn|hour|day))?"
)
_SAVE = _any(
    r"\b(?:sav(?:e|es|ing throw)|fort(?:itude)?(?: save)?|dc \d+ con)\b(?: at [-+]\d| ?\([-+]\d\))?"
    r"(?:,? (?:vs?\b\.?|versus|against) ?(?P<against>(?:turn(?:ing)? to |death "
    r"|dragon )?[a-z]+(?:/[a-z]+)?))?"
    r"(?:[^,()]{0,20}?(?:\([^()]*\))?,? (?:or|to avoid) (?P<outcome>[^,()]+))?"
)
_STONE = _any(
    r"\bpetrif(?:y|ies|ying|ication|action)\b|\b(?:be|is|are) petrified\b|^petrified"
    r"|\bturn\w* (?:\w+ ){0,3}(?:in)?to stone\b"
)
_PARALYSIS = _any(
    r"\bparaly[sz](?:is|es?|ing|ation)\b|\bparalytic\b|(?:^|\b(?:be|is|are"
    r"|becomes?) )paraly[sz]ed\b"
)
_HELPLESS = _any(r"\bunable to move|\bimmobil|\bfrozen|\bfreeze\b|\bhelpless")
_LIKE_PARALYSIS = _any(r"\bstun|\bfaint|\bunconscious|sleep\b|\bknocked out")
_POISON = _any(r"\bpoison(?:s|ous|ed)?\b|\b(?:en)?venom(?:ous|ed)?\b")
_DURATION = _any(
    rf"(?P<dice>{ROLLED}|\b(?:an?|{_NUMBER})) ?(?P<unit>round|rd|rnd|minute|turn|hour|day)s?\b"
)
_LEVEL_DRAIN = _any(
    r"\b(?:energy|level|life)[- ]drain\w*|\bdrain\w* (?:of )?(?:(?:an?"
    rf"|{_NUMBER}) )?(?:(?:life|energy|experience) )*"
    rf"(?:levels?|life|energy)\b|\blos(?:es?|s of) (?:an?|{_NUMBER}) (?:(?:life|energy"
    r"|experience) )*levels?\b"
    r"|\bdrain \(\d levels?"
)
_LEVELS = _any(
    rf"\b({_NUMBER})[- ](?:(?:life|energy|experience) )*levels?\b|drain \(?[x×]?(\d)\)?$"
)
_BLOOD = _any(
    r"\bblood[- ]?(?:drain|suck)\w*|\b(?:drain|suck|drink)\w* (?:\S+ ){0,4}?blood\b"
    r"|\b(?:cling|attach|latch)\w* (?:on )?(?:and|&|to) (?:drink|drain|suck)\w*"
)
_SQUEEZE = _any(
    r"\bconstrict(?:s|ion|ing)?\b|\bsqueez(?:e|es|ing)\b(?! (?:through|under|into"
    r"|past))|\bstrangl(?:e|es)\b"
)
_ONGOING = _any(
    rf"(?P<dice>{ROLLED}|(?<![\w/])\d{{1,2}}(?= ?(?:hp|points?|damage|dmg))){_HP}(?: \([^()]*\))?"
    rf"(?: (?:automatic\w*|blood|drain|damage))*{_EACH_ROUND}"
)
_GRIP = _any(r"\b(?:hold|hug|crush|entangl|coil|grab|grip|captur|chok)")
_MENDING = _any(r"\bre-?(?:attach|join|grow|gen|gain|cover)|\bheal|\bsevered")
_FEEDING = _any(r"\b(?:drain|drink|suck|attach|cling|latch)")
_BREATH = _any(r"\bbreath(?:e|es)?\b(?! (?:water|air|under))|\bgaze\b")
_ELEMENT = _any(
    r"\b(?:fire|flames?|fiery|frost|cold|ice|acid|lightning|gas|steam|poison|weapon"
    r"|attack|cone|cloud)\b"
)
_UNDEAD = _any(
    r"(?:^|[,(:] ?|\b(?:is|are|as|being) (?:an? )?)undead(?=$|[,):]| (?:and|creature"
    r"|monster|trait|immun))"
)
_SHORT = 6
# All that is said besides, in "It may do this up to 3 times a day".
_OF_USING = nouns(
    "usable used use uses can may be it he she they this that do so up to only"
    " but is and weapon attack no more than at most max"
)


@lru_cache(maxsize=2048)
def find_powers(text: str, *, on_a_blow: bool = False) -> tuple[Finding, ...]:
    """`on_a_blow` is for the name or effect of an attack, where a bare word is enough."""
    if not _TELLING.search(text):
        return ()
    spells, doubts, text = ([], [], text) if on_a_blow else take_spells(text)
    found = [Finding(None, doubt) for doubt in doubts]
    for sentence in _SENTENCES.split(text):
        sentence = sentence.strip(" ,-")
        other_field = _OTHER_FIELD.match(sentence) and not HALVES.search(sentence)
        if _TELLING.search(sentence) and (on_a_blow or not other_field):
            for clause in _CLAUSES.split(_LABEL.sub("", sentence)):
                found += _in_clause(clause.strip()[: limits.FIELD // 4], on_a_blow)
    if any(finding.power and finding.power.kind == "regeneration" for finding in found):
        found = list(_delayed(found, text))
    return (*found, *map(Finding, spells))


def _delayed(found: list[Finding], text: str) -> Iterator[Finding]:
    """The delay may stand in a sentence of its own, after the one that gives the rate."""
    about_it = _any(r"regen|heal|regain|recover|^ ?(?:(?:this|it) )?(?:start|begin|after|delay)")
    delay = max(map(delay_in, filter(about_it.search, _SENTENCES.split(text))), default=0)
    for finding in found:
        if finding.power and finding.power.kind == "regeneration":
            yield replace(finding, power=replace(finding.power, delay=delay))
        else:
            yield finding


def _in_clause(clause: str, on_a_blow: bool) -> Iterator[Finding]:
    if not on_a_blow:
        if _UNDEAD.search(_DENIED.sub("", clause)):
            yield Finding(Power("undead"))
        yield from _defences(clause)
    clause = _DENIED.sub("", _IMMUNE.sub("", _ONLY.sub("", clause)))
    if not on_a_blow:
        if _SCENERY.search(clause):
            return
        yield from _regeneration(clause)
        clause = _REGAINS.sub("", clause)
    # A list of specials has a power between each two commas; a sentence has one subject.
    pieces = re.split(r", (?![^()]*\))(?!sav|\d|no sav|for |or )", clause)
    is_list = all(len(re.sub(r"\(.*\)", "", piece).split()) <= _SHORT for piece in pieces)
    for piece in pieces if is_list and not on_a_blow else [clause]:
        yield from _attacks(piece.strip(), on_a_blow=on_a_blow, terse=is_list or on_a_blow)


def _is_denied(found: re.Match[str]) -> bool:
    return bool(
        re.search(r"(?i)(?:\bnot|n't|\bno|\bno longer) (?:\w+ )?$", found.string[: found.start()])
    )


def _defences(clause: str) -> Iterator[Finding]:
    for found in _ONLY.finditer(clause):
        if not _is_denied(found) and not re.search(r"(?i)\bhalf\b|\bmissiles?\b", found[0]):
            yield Finding(Power("only silver" if "silver" in found[0].lower() else "only magic"))
    for found in _IMMUNE.finditer(clause):
        listed = re.split(r"(?i)\b(?:not|except)\b(?! (?:be |affect|subject|work))", found[0])[0]
        for bane, words in _BANES.items():
            if re.search(rf"(?i)\b(?:{words})", listed) and not _is_denied(found):
                yield Finding(Power("immunity", bane))


def _dice(text: str) -> Dice | None:
    word = text.lower()
    dice = dice_or_none(str(NUMBERS.get(word, 1)) if word.isalpha() else word)
    return dice if dice and dice.low > 0 else None


def _regeneration(clause: str) -> Iterator[Finding]:
    found = _REGAINS.search(clause) or _RATE.search(clause)
    if found and found.groupdict().get("slowly"):
        return
    if found and (dice := _dice(found["amount"])):
        power = Power("regeneration", amount=min(int(dice.mean), limits.HIT_DICE))
        yield Finding(power, f"{quoted(found[0])} is played as “{power}”." if dice.count else "")
    elif _REGENERATES.search(clause) and not re.search(
        r"(?i)\b(?:turn|hour|day|night)s?\b", clause
    ):
        yield Finding(Power("regeneration"))


def _attacks(text: str, *, on_a_blow: bool, terse: bool) -> Iterator[Finding]:
    breath = (
        None if on_a_blow else _BREATH.search(_SAVE.sub(lambda match: match["outcome"] or "", text))
    )
    blow = next(iter(sorted(nouns(text) & BLOWS - {"weapon", "stone"}, key=text.lower().find)), "")
    if breath:
        blow = "gaze" if breath[0].lower() == "gaze" else "breath"
    riders = list(_riders(text, sure=terse or bool(blow)))
    for power, doubt in riders:
        yield Finding(power, doubt, blow)
    rolled = next(
        (match for match in HAS_DICE.finditer(text) if not _DURATION.match(text, match.start())),
        None,
    )
    dice = _dice(rolled[0]) if rolled else None
    if not breath:
        if not on_a_blow and has_terms(text):
            yield _loose_terms(text, dice, of_another=bool(blow or riders))
        return
    if recharge := RECHARGE.search(text):
        yield Finding(None, left_to_the_gm(recharge[0]))
    described = dice or has_terms(text) or riders or re.search(r"(?i)\bsav(?:e|ing)", text)
    bare = terse and not re.search(r"(?i)\b(?:its|his|her|their|bad|foul)\b", text)
    if described or bare or (blow == "breath" and _ELEMENT.search(text)):
        yield Finding(breath_in(text, blow, dice))


def left_to_the_gm(text: str) -> str:
    return f"{quoted(text)} is not played, and is left to the GM."


def _loose_terms(text: str, dice: Dice | None, *, of_another: bool) -> Finding:
    terms = breath_in(text, "", dice)
    only_uses = not (terms.save_halves or terms.deals_own_hp)
    if of_another or (only_uses and nouns(PER_DAY.sub("", text)) - _OF_USING):
        return Finding(None, left_to_the_gm(text))
    return Finding(None, left_to_the_gm(text), terms=terms)


def _riders(text: str, *, sure: bool) -> Iterator[tuple[Power | None, str]]:
    save = _SAVE.search(text)
    against = (save["against"] or "").lower() if save else ""
    outcome = (save["outcome"] or "") if save else ""
    # "Save vs. paralysis or be blinded" names a saving throw, not what happens.
    said = text.replace(save["against"], "", 1) if save and against and outcome else text
    if _STONE.search(said):
        yield Power("petrification"), ""
    elif _PARALYSIS.search(said) or _HELPLESS.search(outcome):
        yield _paralysis(said), ""
        if re.search(r"(?i)poison(?:,| and| \+| &)|(?:,|and|\+|&) poison", said):
            yield Power("poison"), ""
    elif _LIKE_PARALYSIS.search(outcome) and _DURATION.search(outcome):
        yield _paralysis(outcome), f"{quoted(outcome)} is played as paralysis."
    elif "stone" in against and not outcome:
        yield (
            Power("petrification"),
            f"{quoted(save[0] if save else '')} is played as turning to stone.",
        )
    elif re.match(r"(?i)(?:be )?(?:die|death|killed|slain)\b", outcome):
        yield Power("poison"), ""
    elif _POISON.search(text):
        yield _poison(text, outcome, sure=sure or bool(save))
    if _LEVEL_DRAIN.search(text):
        count = _LEVELS.search(text)
        levels = (
            min(dice.low, limits.HIT_DICE) if count and (dice := _dice(count[1] or count[2])) else 1
        )
        yield Power("energy drain", amount=levels if levels > 1 else 0), ""
    else:
        yield from _grip(text, sure=sure)


def _paralysis(text: str) -> Power:
    found = _DURATION.search(text)
    dice = _dice(found["dice"]) if found else None
    if not found or not dice:
        return Power("paralysis")
    turns = {"turn": 1, "hour": clock.HOUR, "day": clock.DAY}.get(found["unit"].lower())
    if (dice, turns) == (Dice(2, 4), 1):
        return Power("paralysis")
    return Power(
        "paralysis", dice=Dice(dice.count, dice.sides, dice.bonus, turns or 1), in_rounds=not turns
    )


def _poison(text: str, outcome: str, *, sure: bool) -> tuple[Power | None, str]:
    dice = HAS_DICE.search(outcome) or re.search(
        rf"(?i)(?<=poison ){ROLLED}|(?<=poison \(){ROLLED}|{ROLLED}(?={_HP} poison)", text
    )
    if dice and not re.match(
        r"(?i) ?(?:round|turn|hour|day|week|str|con|dex)", dice.string[dice.end() :]
    ):
        return Power("poison", dice=_dice(dice[0])), ""
    if outcome:
        return None, f"A poison that makes its victim {quoted(outcome)} is left to the GM."
    if sure or re.search(
        r"(?i)\b(?:is|are) (?:\w+ )?(?:poisonous|venomous)|\binject|\bhits?\b", text
    ):
        return Power("poison"), ""
    return None, f"{quoted(text)} was not taken for a poisonous attack."


def _grip(text: str, *, sure: bool) -> Iterator[tuple[Power | None, str]]:
    if _MENDING.search(text) and not (_BLOOD.search(text) or _SQUEEZE.search(text)):
        return
    ongoing = _ONGOING.search(text)
    kind: Kind
    if _BLOOD.search(text) or (ongoing and _FEEDING.search(text)):
        kind = "blood drain"
    elif _SQUEEZE.search(text) or (ongoing and _GRIP.search(text)):
        kind = "constriction"
    elif (
        ongoing
        and sure
        and not re.search(r"(?i)swallow|heat|cold|lightning|aura|within|\bif\b", text)
    ):
        kind = "blood drain" if nouns(text) & {"bite", "beak"} else "constriction"
    else:
        if ongoing and sure:
            yield None, f"{quoted(text)} is left to the GM, as it may not follow every hit."
        return
    dice = ongoing["dice"] if ongoing else next(iter(HAS_DICE.findall(text)), "")
    if sure or dice or re.search(r"(?i)\b(?:hits?|victims?|prey)\b", text):
        yield Power(kind, dice=_dice(dice) if dice else None), ""
