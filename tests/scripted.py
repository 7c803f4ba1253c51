import json

from rules import dice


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


class ScriptedByFile(Scripted):
    """A server's dice, which `Server.rolls` scripts from another process. The rest are seeded."""

    def __init__(self, path):
        super().__init__()
        self.path, self.seeded = path, dice.seeded(1)

    def roll(self, sides):
        if self.path.exists():
            self.faces, self.then = json.loads(self.path.read_text())
            self.path.unlink()
        return super().roll(sides) if self.faces or self.then else self.seeded.roll(sides)

    def pick(self, options):
        return super().pick(options) if self.then else self.seeded.pick(options)
