import pytest
from PIL import Image, ImageDraw

from readers import flooding
from rules.maps.plans import Shape

ROOM, PASSAGE, BEYOND = (300, 300, 420, 390), (420, 330, 570, 360), (570, 270, 690, 420)


def drawn(rock, lines):
    picture = Image.new("L", (1000, 800), rock)
    pen = ImageDraw.Draw(picture)
    for left, top, right, bottom in (ROOM, PASSAGE, BEYOND):
        for x in range(left, right, 30):
            for y in range(top, bottom, 30):
                pen.rectangle((x, y, x + 30, y + 30), 255, lines)
    pen.text((345, 345), "8", 0, anchor="mm", font_size=16)
    return picture


@pytest.mark.parametrize(("rock", "lines"), [(0, 220), (110, 110), (255, 0)])
def test_the_flood_passes_grid_lines_and_stops_at_the_way_out(rock, lines):
    shape = Shape(1, flooding.outline_at(drawn(rock, lines), (345, 345)))

    assert shape.bounds == pytest.approx(ROOM, abs=7)


@pytest.mark.parametrize("pin", [(100, 700), (0, 0), (1000, 800)])
def test_a_flood_that_runs_over_the_page_gives_a_small_box(pin):
    shape = Shape(1, flooding.outline_at(drawn(255, 0), pin))

    assert 0 < shape.area <= 30 * 30
    assert min(shape.bounds) >= 0


def test_a_shape_never_takes_in_another_rooms_pin():
    shape = Shape(1, flooding.outline_at(drawn(0, 220), (345, 345), [(365, 345)]))

    assert shape.holds(345, 345)
    assert not shape.holds(365, 345)
