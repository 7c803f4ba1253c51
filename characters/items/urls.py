from django.urls import URLPattern, URLResolver, path

from characters.items.views import items, money

in_campaign: list[URLPattern | URLResolver] = [
    path("characters/<int:character_id>/purse/", money.purse, name="purse"),
    path("characters/<int:character_id>/buy/", money.buy, name="buy"),
    path("characters/<int:character_id>/money/", money.roll_money, name="roll-money"),
    path("items/<int:item_id>/equip/", items.equip, name="equip"),
    path("items/<int:item_id>/identify/", items.identify, name="identify"),
    path("loot/coins/", money.stashed_coins, name="stashed-coins"),
    path("shop/", money.shop_page, name="shop"),
    path("shop/open/", money.open_shop, name="open-shop"),
    path("shop/close/", money.close_shop, name="close-shop"),
]
