import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.maps import drafting, plans, players_view, ways
from rules.maps.plans import Door, Plan, Shape, rectangle


def network(joins):
    """Shapes under 10 are rooms and the rest corridors. `1-10` is open and `1=10` is secret."""
    pairs = [(tuple(map(int, way.replace("=", "-").split("-"))), way) for way in joins.split()]
    shapes = sorted({side for sides, _ in pairs for side in sides})
    return Plan(
        tuple(Shape(at, rectangle(at * 50, 0, at * 50 + 40, 40), at >= 10) for at in shapes),
        tuple(
            Door(100 + at, ((at, 0), (at, 20)), sides, "secret" if "=" in way else "open")
            for at, (sides, way) in enumerate(pairs)
        ),
    )


@pytest.mark.parametrize(
    ("joins", "seen", "new"),
    [
        ("1-10 10-11 11-2", [], [10, 11, 2]),
        ("1-10 10-2 10-11 11-3", [], [10, 2]),
        ("1-10 10-2 1-11 11-2", [], [2]),
        ("1-10 10-11 10-12 11-13 12-13 13-2", [], [2]),
        ("1-10 10-2 10-11 11-12 12-10", [], [10, 2]),
        ("1-10 10-2 1=11 11=2", [], [10, 2]),
        ("1-10 10-3 3-11 11-2", [], [2]),
        ("1-10 10-3 3-11 11-2", [10, 3], [11, 2]),
        ("1-3 3-11 11-2 3-12 12-2", [3], [2]),
        ("1=10 10=2", [], [100, 10, 101, 2]),
        ("1=2", [], [100, 2]),
        ("1=10 10=2 1-3 3-2", [3], [2]),
        ("1=10 10=2 1-3 3-2", [], [2]),
        ("1=2 1-3 3=2", [], [2]),
        ("1=2 1-3 2-4", [], [100, 2]),
        ("1=10 10-2 1=11 11-2", [], [2]),
        ("1=10 10-2 1=11 11-2", [100], [10, 2]),
        ("1-10 2-11", [], [2]),
    ],
)
def test_a_move_shows_only_the_way_that_the_party_must_have_taken(joins, seen, new):
    assert ways.seen_on_move(network(joins), {1, *seen}, 1, 2) == new


@given(st.lists(st.sampled_from([1, 2, 3, 10, 11, 12]), unique=True), st.integers(1, 500))
def test_what_players_get_does_not_depend_on_anything_unseen(seen, shift):
    whole = network("1-10 10-2 2=11 11=3 3-12 12-1")

    def moved(points):
        return tuple((x + shift, y + shift) for x, y in points)

    # Renumbered, moved, and stripped of all that is unseen.
    bare = Plan(
        tuple(
            Shape(s.id + shift, moved(s.outline), s.corridor) for s in whole.shapes if s.id in seen
        ),
        tuple(
            Door(door.id + shift, moved(door.sill), tuple(at + shift for at in door.joins))
            for door in reversed(whole.doors)
            if door.kind != "secret" and set(door.joins) & set(seen)
        ),
    )

    def sent(plan, parts):
        return players_view.pieces(plan, parts, players_view.origin(plan, parts))

    assert sent(whole, seen) == sent(bare, [part + shift for part in seen])


HALLS = Plan((Shape(1, rectangle(0, 0, 200, 200)), Shape(2, rectangle(400, 0, 600, 200))))


@pytest.mark.parametrize(("left", "right"), [(200, 400), (170, 430), (203, 397)])
def test_a_corridor_joins_the_rooms_that_it_meets_however_roughly(left, right):
    plan = drafting.with_shape(HALLS, rectangle(left, 80, right, 120), corridor=True)

    assert [door.joins for door in plan.doors] == [(3, 1), (3, 2)]
    assert drafting.middle(plan.doors[0]) == pytest.approx((200, 100), abs=5)


def test_a_shared_wall_is_no_way_through():
    beside = drafting.with_shape(HALLS, rectangle(0, 200, 600, 240), corridor=True)

    assert beside.doors == ()
    assert drafting.with_shape(HALLS, rectangle(200, 0, 400, 200)).doors == ()


@pytest.mark.parametrize("right", [205, 300])
def test_a_secret_door_stays_secret_when_its_room_is_drawn_again(right):
    plan = drafting.with_shape(HALLS, rectangle(200, 80, 400, 120), corridor=True)
    plan = drafting.with_door(plan, ((202, 85), (199, 118)), "secret")

    plan = drafting.with_shape(plan, rectangle(0, 0, right, 200), instead_of=plan.parts[1])

    plans.check(plan)
    assert [door.kind for door in plan.doors_of(1)] == ["secret"]


def test_a_door_joins_the_shapes_on_its_two_sides():
    plan = drafting.with_shape(HALLS, rectangle(200, 0, 400, 200))

    [door] = drafting.with_door(plan, ((200, 80), (200, 120)), "door").doors

    assert set(door.joins) == {1, 3}
    with pytest.raises(Refusal, match="along a shape's wall"):
        drafting.with_door(plan, ((900, 80), (900, 120)), "door")


def test_a_door_to_a_missing_shape_is_refused():
    with pytest.raises(Refusal, match="missing"):
        plans.check(Plan(HALLS.shapes, (Door(3, ((0, 0), (0, 9)), (1, 7)),)))
