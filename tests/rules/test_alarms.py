from rules import alarms


class Every:
    def __init__(self, turns, halts_at=None):
        self.turns, self.halts_at, self.halts = turns, halts_at, False

    def due(self, now):
        return now + self.turns - now % self.turns

    def reach(self, before, now):
        self.halts = now == self.halts_at
        return [] if now % self.turns else [(self.turns, now)]


def test_things_fall_due_in_the_order_of_the_clock():
    assert alarms.advance(0, 7, [Every(3), Every(2)]) == (
        7,
        [(2, 2), (3, 3), (2, 4), (3, 6), (2, 6)],
    )


def test_an_alarm_that_halts_stops_the_clock_once_all_have_had_that_turn():
    assert alarms.advance(0, 100, [Every(2, halts_at=4), Every(4)]) == (4, [(2, 2), (2, 4), (4, 4)])
