"""What the server holds in memory for its classes."""

from webapp.classes.codes import Doorkeeper
from webapp.classes.rooms import Rooms
from webapp.classes.screens import Screens
from webapp.web.site import Extension, Site
from webapp.web.workers import Worker


class ClassState(Extension):
    def __init__(self, site: Site) -> None:
        self.screens = Screens(site.classes, site.class_rounds, site.presenters)
        self.worker = Worker()
        self.rooms = Rooms()
        self.doorkeeper = Doorkeeper()

    def health(self) -> dict[str, object]:
        return {"followers": self.rooms.followers}

    def delete_idle(self) -> None:
        self.doorkeeper.known.expire()
        self.doorkeeper.misses.counts.expire()


state = ClassState.current
