from characters.spells import spell_list
from rules.spells import STARTER


def test_the_migrations_store_the_list_that_the_rules_have(campaign):
    assert spell_list.whole_list(campaign) == STARTER
