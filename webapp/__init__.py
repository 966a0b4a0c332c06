"""The web app and the command line. Importing this package loads neither."""

from simulation.old_paths import OldPaths
from webapp.moved import MODULES

OldPaths(__name__, MODULES).install()
