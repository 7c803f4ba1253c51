import threading

import httpx


class Writer:
    """Sends one form after another. `stored` counts them in the database, and finds each whole."""

    def __init__(self, tab, path, fields, stored):
        self.tab, self.stored, self.acknowledged = tab, stored, 0
        self.forms = (tab.form(path, **data) for data in fields)
        self.unanswered = next(self.forms)
        self.under_way = threading.Event()

    def act(self):
        response = self.tab.send(self.unanswered)
        assert response.status_code in (200, 204), response.text
        self.acknowledged += 1
        self.unanswered = next(self.forms)

    def act_until_cut_off(self):
        try:
            while True:
                self.act()
                self.under_way.set()
        except httpx.TransportError:
            pass
        finally:
            self.under_way.set()
