import pytest

from rules import clock


def at(day, hour, turns=0):
    return (day - 1) * 144 + hour * 6 + turns


@pytest.mark.parametrize(
    ("span", "start", "end"),
    [
        ("turn", at(1, 8), "Day 1 · 08:10"),
        ("short-rest", at(1, 23, 5), "Day 2 · 00:00"),
        ("night", at(1, 8), "Day 2 · 08:00"),
        ("night", at(1, 22, 3), "Day 2 · 08:00"),
        ("night", at(2, 2), "Day 2 · 08:00"),
        ("night", at(2, 7), "Day 3 · 08:00"),
        ("week", at(3, 13, 2), "Day 10 · 13:20"),
    ],
)
def test_where_each_span_ends(span, start, end):
    assert clock.text(clock.SPANS[span].ends(start)) == end


def test_only_a_plain_turn_restores_nobody():
    assert [key for key, span in clock.SPANS.items() if not span.restores] == ["turn"]


def test_a_new_day_begins_at_midnight():
    assert clock.next_day(at(4, 0)) == clock.next_day(at(4, 23, 5)) == at(5, 0)
