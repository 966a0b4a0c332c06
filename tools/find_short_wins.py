"""Lists the deals that Play offers. It takes a few hours.

python -m tools.find_short_wins > simulation/playing/offered.txt
"""

import textwrap
from functools import partial
from multiprocessing import Pool

from simulation.games import TEN_TWENTY_THIRTY
from simulation.playing.short_wins import is_worth_offering

DEALS = range(1, 540_001)

if __name__ == "__main__":
    with Pool() as pool:
        verdicts = pool.map(partial(is_worth_offering, TEN_TWENTY_THIRTY), DEALS)
    found = (str(number) for number, fits in zip(DEALS, verdicts, strict=True) if fits)
    print(textwrap.fill(" ".join(found), 100))
