class Scripted:
    """Dice that show the given faces in order, then `then` (capped by the die) for ever."""

    def __init__(self, *faces, then=None):
        self.faces = list(faces)
        self.then = then

    def roll(self, sides):
        if not self.faces:
            assert self.then is not None, f"an unscripted d{sides} was rolled"
            return min(self.then, sides)
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face

    def pick(self, options):
        return options[0]
