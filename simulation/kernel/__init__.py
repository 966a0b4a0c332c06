"""The rules again, compiled with numba for surveys and large inputs.

Importing this takes most of a second, so it is done only when there is enough to play. Tests
compare it with the readable rules deal by deal. A card here is its rank, from 1 to 13.
"""
