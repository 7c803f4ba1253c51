"""What the tests that cover the whole app need to know of each part of it, a file a subject.

A subject may define any of these:

RULES          (who, methods, "URL names") for the walk of every URL
url_parameters(world)  makes what those URLs name, and returns such as {"room_id": 3}. A key that
               ends in "/" holds parameters only for the routes that contain it
WRITES         the names of the URLs that `play` posts to
PREVIEWS       the names of those that are posted for their size, and store nothing
play(evening)  sends each write several times at once, in a campaign of its own on a real server
WRITERS        functions of (server, gm) that give a `Writer`, to play the demo while it is killed
furnish(campaign)  adds rows to the sample campaign, for campaign files and frozen sets
"""

import pkgutil
from importlib import import_module


def defining(name):
    """What each subject that has `name` defines it as, by the subject's name."""
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    subjects = {name: import_module(f"{__name__}.{name}") for name in names}
    return {
        key: getattr(subject, name) for key, subject in subjects.items() if hasattr(subject, name)
    }
