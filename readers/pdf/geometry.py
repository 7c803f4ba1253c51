"""Rectangles on a page, in points, with y running down."""

from msgspec import Struct


class Rect(Struct, gc=False):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def pixels(self) -> tuple[int, int, int, int]:
        return int(self.left), int(self.top), int(self.right), int(self.bottom)

    def turned(self, quarters: int) -> "Rect":
        """Where it is once the page is turned anticlockwise."""
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        for _ in range(quarters % 4):
            left, top, right, bottom = top, -right, bottom, -left
        return Rect(left, top, right, bottom)

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, other: "Rect") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )

    def meets(self, other: "Rect") -> bool:
        return (
            self.top < other.bottom
            and other.top < self.bottom
            and self.left < other.right
            and other.left < self.right
        )

    def is_level_with(self, other: "Rect") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return 2 * shared > min(self.bottom - self.top, other.bottom - other.top)


def around(rects: "list[Rect]") -> Rect:
    return Rect(
        min(rect.left for rect in rects),
        min(rect.top for rect in rects),
        max(rect.right for rect in rects),
        max(rect.bottom for rect in rects),
    )
