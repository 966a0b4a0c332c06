"""The games themselves: cards, rules and judge formats. No Flask, and no printing."""

from simulation.moved import MODULES
from simulation.old_paths import OldPaths

OldPaths(__name__, MODULES).install()
