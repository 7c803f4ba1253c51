"""The party's odds against each room and the meeting, played in the background."""

from adventures.models import Adventure
from adventures.play.whereabouts import Whereabouts
from encounters.forecasts import odds
from rules.monsters.stats import fighting

MEETING = "meeting"


def of(adventure: Adventure, where: Whereabouts, first: int) -> dict[str, float | None]:
    """By room id. None is not known yet; the meeting and the room `first` are played first."""
    rooms = adventure.rooms.exclude(encounter__monsters=[])
    if where.alone:
        rooms = rooms.filter(visited=True)
    stocked = sorted(rooms.values_list("pk", "encounter__monsters"), key=lambda r: r[0] != first)
    lineups = {MEETING: where.meeting.groups} if where.meeting else {}
    lineups |= {str(pk): groups for pk, groups in stocked}
    lineups = {key: fighting(some) for key, some in lineups.items()}
    hostile = {
        key: some for key, some in lineups.items() if any(not combatant.ally for combatant in some)
    }
    return odds.in_background(adventure.campaign, hostile)
