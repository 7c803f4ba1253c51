from encounters.fights import fighters
from encounters.models import Fight
from tests.visitor import soup

# With every die showing 1 they go after the party, miss, and keep their nerve.
GOBLINS = "3 goblins: AC 2, HD 1, hp 4, #AT 1, D 1-6"


def squeezed(element):
    return " ".join(element.get_text(" ").split())


def everyone(campaign):
    free = fighters.available(campaign)
    return [f"c{character.pk}" for character in free.characters] + [
        f"h{hireling.pk}" for hireling in free.hirelings
    ]


class Battle:
    """A fight as its GM runs it, through the board."""

    def __init__(self, gm):
        self.gm = gm
        self.pk = Fight.objects.filter(campaign=gm.campaign).first().pk

    @classmethod
    def start(cls, gm, paste=GOBLINS, **fields):
        gm.do("start-fight", **{"paste": paste, "who": everyone(gm.campaign), **fields})
        return cls(gm)

    @property
    def revision(self):
        return Fight.objects.get(pk=self.pk).revision

    @property
    def state(self):
        return Fight.objects.get(pk=self.pk).state()

    def hp(self, name):
        return self.state.named(name).hp

    def turn(self, do="attack", **fields):
        return self.gm.do("turn", self.pk, revision=self.revision, do=do, **fields)

    def refused(self, do="attack", **fields):
        before = self.state
        words = self.gm.refused("turn", self.pk, revision=self.revision, do=do, **fields)
        assert self.state == before
        return words

    def rule(self, do, name="", **fields):
        return self.gm.do("rule", self.pk, do=do, name=name, **fields)

    def kill(self, *names):
        for name in names:
            self.rule("hurt", name, amount=9999)

    def join(self, paste="", **fields):
        return self.gm.do("join-fight", self.pk, paste=paste, **fields)

    def end(self, **changes):
        return self.gm.do("end-fight", self.pk, **self.gm.form("end-fight", self.pk) | changes)

    def shows(self, selector):
        return [squeezed(element) for element in soup(self.gm.get("fight")).select(selector)]

    @property
    def headline(self):
        return self.shows("#headline")[0]
