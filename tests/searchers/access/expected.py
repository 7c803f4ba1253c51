"""Who may use each URL, and by which methods. A URL that is not named here fails the walk."""

STRANGER, OUTSIDER, REMOVED = "stranger", "player of another campaign", "removed player"
FELLOW, OWNER, EDITOR, GM = "fellow player", "owner of the sheet", "roster editor", "GM"

ANYONE = {STRANGER, OUTSIDER, REMOVED, FELLOW, OWNER, EDITOR, GM}
SIGNED_IN = ANYONE - {STRANGER}
TABLE = {FELLOW, OWNER, GM}
SHEET = {OWNER, GM}
# The server's owner is none of the seven.
NOBODY = set()

PAGE, ACTION = {"GET", "HEAD"}, {"POST"}
FORM = PAGE | ACTION
# Django's own views decide for themselves what they do with a method.
DJANGOS = None


def standard_admin(app, model):
    pages = ("changelist", "add", "history", "delete", "change")
    names = " ".join(f"admin:{app}_{model}_{page}" for page in pages)
    return f"{names} admin/{app}/{model}/<path:object_id>/"


RULES = [
    (ANYONE, PAGE, "health favicon display display-stream"),
    (ANYONE, FORM, "join come-back link signup"),
    (ANYONE, ACTION, "signout"),
    (ANYONE, DJANGOS, "signin admin:login"),
    (SIGNED_IN, PAGE, "home"),
    (SIGNED_IN, FORM, "delete-account"),
    ({GM, EDITOR}, FORM, "password"),
    ({GM}, FORM, "new-campaign load-campaign"),
    (NOBODY, PAGE, "gms"),
    (NOBODY, ACTION, "invite-gm set-signup"),
    (
        TABLE,
        PAGE,
        """table party print log stream notes rules loot ledger ledger-csv character-ledger
        past-fights past-fight""",
    ),
    (TABLE, FORM, "new-character edit-notes"),
    (TABLE, ACTION, "dice random-character claim take split-coins"),
    (SHEET, PAGE, "sheet item"),
    (SHEET, FORM, "details character-notes gear level-up roll add-item change-item read drink"),
    (SHEET, ACTION, "own-turn give drop"),
    (
        {GM},
        PAGE,
        """players fight combatant fight-forecast encounters encounter encounter-forecast roster
        download-campaign""",
    ),
    (
        {GM},
        FORM,
        """settings delete-campaign group-roll danger stat-line-character correct status assign
        add-loot award join-fight initiative unleash end-fight new-encounter edit-encounter
        add-treasure add-monster edit-monster hire""",
    ),
    (
        {GM},
        ACTION,
        """archive invitation display-link answer-return remove-player set-role new-phone
        pass-time take-back strip random-loot leave-pile award-preview reverse-award turn rule
        end-preview reopen start-fight lineup lineup-forecast start-encounter arrange-encounter
        delete-encounter remove-treasure drop-treasure delete-monster dismiss""",
    ),
    (
        {EDITOR},
        DJANGOS,
        """admin:index admin:logout admin:password_change admin:password_change_done admin:jsi18n
        admin:app_list admin:encounters_monster_import admin:encounters_monster_export
        admin:encounters_monster_paste admin:encounters_monster_lineup""",
    ),
    ({EDITOR}, DJANGOS, standard_admin("encounters", "monster")),
    (NOBODY, DJANGOS, standard_admin("characters", "spell")),
    (NOBODY, DJANGOS, standard_admin("campaigns", "user")),
    (NOBODY, DJANGOS, standard_admin("auth", "group")),
    (NOBODY, DJANGOS, "admin:auth_user_password_change admin:autocomplete admin/(?P<url>.*)$"),
    # It only redirects, to a page that has its own guard.
    ({EDITOR}, DJANGOS, "admin:view_on_site"),
]

EXPECTED = {name: (who, methods) for who, methods, names in RULES for name in names.split()}
