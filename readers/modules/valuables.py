"""What a sum of money in a sentence stands for: loose coin, a thing's worth, or a price."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from readers.modules import amounts
from readers.modules.amounts import AMOUNT, FIGURE, MONEY, START
from readers.modules.treasure_names import count_of, name_at, named_in, names
from readers.modules.words import HOLDERS, VALUABLES, nouns
from readers.statlines.creatures import is_being, is_plural
from readers.statlines.mentions import MADE_OF
from rules import limits
from rules.dice import Dice
from rules.items.money import COINS
from rules.items.naming import TINY, singular
from rules.items.treasure import Find, Kind

# How far from a sum its meaning is looked for.
REACH = 240

_ABOUT = r"(?:(?:about|around|roughly|some|up to|at least|nearly|over|perhaps|only|a total of) |~)*"
WORTH = re.compile(
    r"(?:\b(?:worth|values?|valued|apprais\w+"
    r"|(?:would|will|could) bring|(?:sold|sells?)(?: \w+){0,4} for|fetch(?:es)?)\b"
    r"(?:(?: [a-z]+){1,6} is| is| of| at|:)?|@) ?"
    rf"{_ABOUT}(?:an? \w+ )?$",
    re.IGNORECASE,
)
WORTH_AFTER = re.compile(
    r" (?:(?:in )?value|worth(?: of)?)\b|\.? (?:in|of) (?=(?:[a-z]+ )?(?:gem|jewel))", re.I
)
PRICE = re.compile(
    r"\b(?:pays?|paid|paying|payment|rewards?|fees?|costs?|bribed?|bribes|charges?(?! left|\))"
    r"|offers?|offered|ransom(?:ed)?|price[ds]?|gives?|buys?|sells?|sold|sale|toll|owes?|wages?|bounty"
    r"|demands?|bets?|fined?(?= of| \d)|donat(?:e|es|ing)|hired?|rents?|asks?|wagers?"
    r"|wants?|earns?|requires?|tribute|admission|prize|promis\w+)\b"
    r"|\bfor (?:only |just |about )?$",
    re.IGNORECASE,
)
UNCLEAR = re.compile(r"(?i)give|offer|for|donat|bet|ask|tribute|payment|prize|wage|ransom")
KEPT = re.compile(
    r"(?i)\b(?:contain|hold|ha(?:s|ve)\b|carr(?:y|ie)|find|found|hid|inside|within|under|beneath"
    r"|behind|scatter|litter|pile|lie|there (?:is|are)|reveal|yield|conceal|stash|keep"
    r"|search|guards?\b|protect|atop|strewn|buried|sewn|tucked|sleeps? on"
    r"|own|possess|clutch|with\b)"
)
# The sum may be only partly in coin, or be that of other sums, or not always be there.
MIXED = re.compile(
    r"(?i)\)?,? (?:in|of|worth|total)\b"
    r"(?! (?:(?:loose |mixed |old )?coins?(?:[.,;]| and \d)"
    r"|(?:stack|pile|sack|bag|heap)s|an? |the |it\b|his |her |their ))"
)
HEDGED = re.compile(r"(?i)\b(?:total\w*|worth|value\w*|chance|fake|illus\w+|per|every)\b|\d ?%")
PRICE_AFTER = re.compile(
    r" (?:reward|fee|bounty|toll|fine|bribe|ransom|an? (?:day|night|week|month|head|hour))\b"
    r"| per\b| ?/ ?(?:day|night|week|month|year|head|hour|person|level|lb|pound|dose|ea)",
    re.IGNORECASE,
)
_IN_SOMETHING = re.compile(r" in(?: \w+){1,3}")
EACH_AFTER = re.compile(r",? ?\(?(?:each\b(?! of)|ea\b|apiece|a piece)", re.IGNORECASE)
EACH_BEFORE = re.compile(r"\b(?:each|every)\b", re.IGNORECASE)
SEVERAL_HOLDERS = re.compile(
    rf"{START}(?P<count>{AMOUNT}) (?:[a-z]+ ){{0,2}}?(?:{'|'.join(sorted(HOLDERS))})e?s\b"
    r"(?P<link>[^.;\d]{0,40})$",
    re.IGNORECASE,
)
COUNT_BEFORE = re.compile(rf"{START}(?P<count>{AMOUNT}|an?)(?: ?[x×])? $", re.IGNORECASE)
SENTENCE_END = re.compile(r"[.!?](?<!\bvs.)(?<!\b[csegp]\.p.)[\"”]? |\n")


class Sum(NamedTuple):
    """A sum of money, and what it stands for. A price stands for nothing."""

    money: re.Match[str]
    finds: list[Find]
    # The sentence leaves no doubt about that.
    sure: bool


def sums_in(text: str) -> Iterator[Sum]:
    last: Sum | None = None
    habit = tagged = False
    for money in amounts.sums_of_money(text):
        near = max(0, money.start() - REACH)
        *earlier, sentence = SENTENCE_END.split(text[near : money.start()])
        # What this sum has to itself: the sentence, back to the sum before.
        own = sentence[max(0, len(sentence) - money.start() + (last.money.end() if last else 0)) :]
        after = text[money.end() : money.end() + REACH]
        runs_on = (
            last if own != sentence and re.fullmatch(r"[,;]? (?:and |or |to |& )?|/", own) else None
        )
        previous = earlier[-1] if earlier else ""
        # Once a room has put a worth after a comma, it goes on doing so.
        habit = habit or bool(last and tagged and last.finds and last.finds[0].name not in COINS)
        tagged = own.endswith(", ")
        finds = _valuables(money, own, after, previous) or _tagged(money, own, after, habit=habit)
        if finds:
            vague = any(is_plural(find.name) and EACH_AFTER.match(after) for find in finds)
            last = Sum(money, finds, not vague and not _may_be_coin(finds[0]))
        elif runs_on and not runs_on.finds:
            last = Sum(money, [], sure=True)
        else:
            last = _loose(money, sentence, own, after, runs_on)
        yield last


def _loose(money: re.Match[str], sentence: str, own: str, after: str, runs_on: Sum | None) -> Sum:
    """A sum that is no thing's worth is a price, or else coins."""
    clause = own.rpartition(";")[2][-80:]
    price = [*PRICE.finditer(clause)][-1:]
    where = _IN_SOMETHING.match(after)
    held = price and HOLDERS.intersection(
        nouns(clause[price[0].end() :] + (where[0] if where else ""))
    )
    if PRICE_AFTER.match(after) or (price and not held):
        plain = not price or clause.startswith("For ") or len(PRICE.findall(clause)) > 1
        plain = plain or (len(clause) - price[0].end() < 25 and not UNCLEAR.match(price[0][0]))
        plain = plain or bool(re.match(r" (?:to \w+|if|for)\b", after))
        return Sum(money, [], sure=plain)
    count = amounts.amount_or_none(money["amount"])
    if not count or WORTH.search(re.sub(r"(?:\d+,? (?:and )?)+$", "", own[-60:])):
        return Sum(money, [], sure=False)
    if re.search(r"(?i)\btotal(?:ling|ing| of)? $", own) and own != sentence:
        return Sum(money, [], sure=False)
    heap = _coins(money, count, sentence, after)
    listed = runs_on or MONEY.match(after, len(re.match(r"[,;/]? ?(?:and |& )?", after)[0]))  # type: ignore[index]
    in_a_holder = HOLDERS.intersection(nouns(sentence + after[:30])) or KEPT.search(sentence)
    kept = (
        listed or in_a_holder or own.endswith((": ", " and ", "+ ")) or not isinstance(count, int)
    )
    # A worth is nearly always given in gold.
    tag = own.endswith((", ", "(")) and heap.name == "gp" and not listed and own != "), "
    tag = tag and not HOLDERS.intersection(nouns(own)[-1:])
    tag = tag and not (KEPT.search(own) and after.startswith(" and "))
    tag = tag and isinstance(count, int) and "gold" not in money["coin"]
    odd = (
        MIXED.match(after)
        or re.search(r"\d ?[-+x×] ?$", own)
        or tag
        or (HEDGED.search(own[-40:].rpartition(";")[2].removesuffix("a total of ")) and not listed)
    )
    multiplied = heap.count != count or (heap.each and isinstance(count, int))
    plain_heaps = (
        multiplied
        and not heap.each
        and (own.endswith(("of ", "holding ", "containing ", "with ")) or "each" in after[:6])
    )
    alone = not re.search(r"[^\W\d]", sentence) or re.fullmatch(r"\),? (?:and )?", own)
    return Sum(
        money,
        [heap],
        bool((kept or alone or heap.name != "gp") and not odd and (plain_heaps or not multiplied)),
    )


def _may_be_coin(find: Find) -> bool:
    return bool({"coin", "treasure", "loot", "hoard", "gold", "silver"} & {*nouns(find.name)[-1:]})


def coins(name: str, count: int | Dice, *, each: bool = False) -> Find:
    return Find(name, "tiny", count, COINS[name], each)


def _coins(money: re.Match[str], count: int | Dice, sentence: str, after: str) -> Find:
    name = amounts.coin_of(money["coin"])
    rest = re.sub(rf"^(?:,? (?:and )?{FIGURE} ?[a-z]p\b| (?:and )?\d+d\d+ ?[a-z]p\b)*", "", after)
    told = MONEY.sub("", sentence)
    each = bool(EACH_AFTER.match(rest) or EACH_BEFORE.search(re.sub(r"\([^()]*\)", "", told)[-50:]))
    holders = SEVERAL_HOLDERS.search(told[-100:]) if each or " of " in told else None
    if holders and (each or holders["link"].strip() == "of"):
        times = amounts.amount_or_none(holders["count"])
        if isinstance(times, int) and isinstance(count, int):
            return coins(name, count * max(1, times))
    return coins(name, count, each=each)


def _valuables(money: re.Match[str], own: str, after: str, previous: str) -> list[Find]:
    gold = amounts.gold_of(money)
    each = bool(EACH_AFTER.match(after))
    if worth := WORTH.search(own, max(0, len(own) - 60)):
        lead = own[: worth.start()]
        each = each or bool(EACH_BEFORE.search(lead[-20:]))
        name, count = named_in(lead, previous)
        return [valuable(name, count, gold, each=each)] if name else []
    if follows := WORTH_AFTER.match(after):
        name = name_at(after[follows.end() :].lstrip()) if "value" not in follows[0] else ""
        name, count = (name, 1) if name else named_in(own, previous)
        if name and "coin" not in nouns(name):
            return [valuable(name, count, gold, each=each)]
    counted = COUNT_BEFORE.search(own[-40:])
    name = name_at(after[1:]) if after[:1] == " " else ""
    if name and not PRICE_AFTER.match(after) and (counted or nouns(name)[-1] in VALUABLES):
        return [valuable(name, count_of(counted), gold, each=True)]
    return []


def _tagged(money: re.Match[str], own: str, after: str, *, habit: bool) -> list[Find]:
    """Things with a bare sum after them: "a ruby (50 gp)", "2 silver cups, 10 gp each"."""
    gold = amounts.gold_of(money)
    tag = re.search(rf"[(\[]{_ABOUT}(?P<others>(?:{FIGURE},? (?:and |& )?){{0,20}})$", own)
    if tag and re.match(
        r"(?: each| ea\.?| apiece| total)?(?:[)\],;]| (?:to|if|for|from|when|as) )", after
    ):
        lead = own[: tag.start()]
        name, count = named_in(lead, "")
        name = name or "".join(re.findall(rf"{MADE_OF.pattern} \w+(?= ?$)", lead))
        held = HOLDERS.intersection([*nouns(name)[-1:], *nouns(lead)[-1:]]) - VALUABLES
        if not name or held or PRICE.search(own[-40:]) or MONEY.match(after, 2):
            return []
        if (is_being(name.split()[-1]) and not MADE_OF.search(name)) or (
            name.split()[-1].lower() in HOLDERS and "gp" not in money[0]
        ):
            return []
        rate = COINS[amounts.coin_of(money["coin"])]
        others = [amounts.figure_of(text) * rate for text in re.findall(FIGURE, tag["others"])]
        if others:
            return [valuable(singular(name), 1, worth, each=True) for worth in (*others, gold)]
        return [valuable(name, count, gold, each="total" not in after[:7])]
    link = re.search(r"(?:,| [-—=]|:|(?<=gem) of|(?<=gems) of)? $", own)
    if link and " of " in link[0]:
        name, count = named_in(own[: link.start()], "")
        return [valuable(name or "gem", count, gold, each=True)]
    if not link or not re.match(
        r"(?: each| ea\b| apiece)?(?:[.;)\n]|, (?!\d[\d,]* ?(?:[cse]p|gp[.,;]))|$)", after
    ):
        return []
    if link[0] == " " and not VALUABLES.intersection(nouns(own[-80:])):
        return []
    # "Cups (2), 40 gp each" are two cups.
    lead = re.sub(r"([A-Za-z][A-Za-z ]{2,40}) \((\d\d?)\)$", r"\2 \1", own[: link.start()])
    name, count = named_in(lead, "")
    precious = VALUABLES.intersection(nouns(name)) and not HOLDERS.intersection(nouns(lead)[-1:])
    touching = name and lead.endswith(name)
    if habit and link[0] == ", " and not precious and names(lead):
        name, count, _ = names(lead)[0]
    several = link[0] != " " and count != 1 and EACH_AFTER.match(after)
    if (
        name
        and not is_being(name.split()[-1])
        and ((precious and touching) or several or (habit and link[0] == ", "))
    ):
        return [] if nouns(name)[-1] in HOLDERS else [valuable(name, count, gold, each=True)]
    return []


def valuable(name: str, count: int | Dice, gold: Decimal, *, each: bool) -> Find:
    """Without `each`, the worth is that of them all."""
    if not each and count != 1:
        if isinstance(count, int) and not gold * 100 % count:
            gold /= count
        elif isinstance(count, int):
            name, count = f"{count} {name}", 1
    name = singular(name) if count != 1 or each else name
    noun = nouns(re.split(r" (?:of|with) ", name)[0])[-1:]
    kind: Kind = "tiny" if TINY.intersection(noun) else "gear"
    value = round(min(gold, Decimal(limits.ITEM_VALUE)), 2)
    return Find(name[: limits.NAME].strip(), kind, count, value)
