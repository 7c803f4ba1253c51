from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Illegal
from rules.items import money, naming
from rules.items.money import COINS, Coin


def purse(earns_xp=False, **coins):
    return Counter({Coin(name, earns_xp): count for name, count in coins.items()})


@pytest.mark.parametrize(
    ("name", "value", "coin"),
    [
        ("gp", "0", "gp"),
        ("G.P.", "1", "gp"),
        ("Silver  Pieces", "0.10", "sp"),
        ("copper", "0", "cp"),
        ("platinum coins", "5", "pp"),
        ("coins", "0.5", "ep"),
        ("coins", "0", ""),
        ("gold coins", "20", ""),
        ("gold rings", "1", ""),
    ],
)
def test_coins_are_known_by_name_unless_their_worth_says_otherwise(name, value, coin):
    assert money.coin_named(name, Decimal(value)) == coin


def test_paying_3_sp_from_1_gp_leaves_7_sp_that_give_no_xp():
    assert money.pay(purse(True, gp=1), Decimal("0.3")) == purse(sp=7)


def test_coins_that_have_given_their_xp_are_spent_first():
    after = money.pay(purse(True, sp=50) + purse(gp=5), Decimal(3))

    assert after == purse(True, sp=50) + purse(gp=2)


def test_small_coins_that_do_not_help_are_kept():
    assert money.pay(purse(True, cp=3, gp=1), Decimal("0.3")) == purse(True, cp=3) + purse(sp=7)


def test_change_does_not_open_another_pouch_if_other_coins_avoid_it():
    after = money.pay(purse(gp=250), Decimal("0.01"), most_coins=250)

    assert after.total() <= 250
    assert money.total(after) == Decimal("249.99")


def test_too_little_is_refused():
    with pytest.raises(Illegal, match="not that much"):
        money.pay(purse(sp=9), Decimal(1))


@given(
    st.dictionaries(
        st.builds(Coin, st.sampled_from(sorted(COINS)), st.booleans()), st.integers(1, 400)
    ),
    st.floats(0, 1),
)
def test_paying_is_exact_adds_no_claim_and_adds_coins_only_if_it_must(coins, share):
    before = Counter(coins)
    price = round(money.total(before) * Decimal(share), 2)

    after = money.pay(before, price, before.total())

    assert money.total(after) == money.total(before) - price
    assert all(count <= before[coin] for coin, count in after.items() if coin.earns_xp)
    fewest = money.coins_for(money.total(after), fewest=True).total()
    assert after.total() <= before.total() or fewest > before.total()


@pytest.mark.parametrize(
    ("name", "count", "words"),
    [
        ("rubies", 1, "1 ruby"),
        ("ruby", 3, "3 rubies"),
        ("gold pieces", 1, "1 gold piece"),
        ("ring of warmth", 2, "2 rings of warmth"),
        ("topaz", 2, "2 topazes"),
        ("gold dust", 1200, "1,200 gold dust"),
        ("gp", 1, "1 gp"),
    ],
)
def test_tiny_things_are_counted_in_good_english(name, count, words):
    assert naming.counted(name, count) == words
