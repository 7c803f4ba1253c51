from tests.battle import Battle, everyone
from tests.visitor import form_values, soup, text


class Composer:
    """The box that monsters are added in, with what a browser would hold."""

    def __init__(self, gm, purpose="start"):
        self.gm, self.values = gm, {"lineup": purpose}

    def send(self, **changes):
        response = self.gm.do("lineup", **self.values | changes)
        self.values = form_values(soup(response))
        return text(response)

    def row(self, number=0):
        prefix = self.values["row"][number] + "-"
        return {
            k.removeprefix(prefix): v[0] for k, v in self.values.items() if k.startswith(prefix)
        }

    def correct(self, number=0, **typed):
        prefix = self.values["row"][number]
        self.values |= {f"{prefix}-{name}": value for name, value in typed.items()}

    def start(self):
        self.gm.do("start-fight", **self.values, who=everyone(self.gm.campaign))
        return Battle(self.gm)
