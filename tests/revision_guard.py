"""Fails any test whose request changes a campaign and leaves its revision as it was.

Screens are remembered by the revision, so such a change would not show. It also fails one whose
request writes under a campaign's lock and past its history, since undo would miss that.
"""

import re

from django.db import connection

from campaigns.history import recorder, tables

_WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"')
_OURS = ("campaigns_", "characters_", "encounters_", "adventures_")
# No reading holds anything of these.
OUTSIDE = (
    *("campaigns_user", "campaigns_signinlink", "campaigns_opensignup", "campaigns_arrival"),
    *("campaigns_receipt", "campaigns_entrance"),
    *("campaigns_membership", "campaigns_returnrequest"),
    *("characters_spell", "encounters_monster"),
)
_RAISES_OR_FOUNDS = (
    'UPDATE "campaigns_campaign" SET "revision"',
    'INSERT INTO "campaigns_campaign"',
)
_ENDS_STREAMS = 'UPDATE "campaigns_campaign" SET "access_revision"'


def unannounced(statements):
    if any(sql.startswith(_RAISES_OR_FOUNDS) for sql in statements):
        return []
    return [
        sql
        for sql in statements
        if (write := _WRITE.match(sql))
        and write[1].startswith(_OURS)
        and not write[1].startswith(OUTSIDE)
        and not sql.startswith(_ENDS_STREAMS)
    ]


def _belongs_in_history(sql, so_far):
    write = _WRITE.match(sql)
    table = write and write[1] != tables.LOG and tables.recorded().get(write[1])
    if not table or not any(earlier.startswith(_RAISES_OR_FOUNDS[0]) for earlier in so_far):
        return False
    # Drafts are filled and swept outside any campaign.
    if any('"draft_since" = ' in earlier for earlier in so_far):
        return False
    columns = set(re.findall(r'(?:SET|,) "(\w+)" = ', sql))
    return not columns or bool(columns - table.left_alone)


def middleware(get_response):
    def guarded(request):
        statements, unrecorded = [], []

        def note(execute, sql, *rest):
            result = execute(sql, *rest)
            if rest[-1]["cursor"].rowcount or sql.startswith("INSERT"):
                statements.append(sql)
                if not recorder.current() and _belongs_in_history(sql, statements):
                    unrecorded.append(sql)
            return result

        with connection.execute_wrapper(note):
            response = get_response(request)
        assert not unannounced(statements), f"{request.path} raised no revision"
        assert not unrecorded, f"{request.path} wrote past the history: {unrecorded}"
        return response

    return guarded
