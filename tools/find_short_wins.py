"""Lists the deals that Play offers: python -m tools.find_short_wins > simulation/short_wins.txt"""

import textwrap
from multiprocessing import Pool

from simulation.short_wins import is_short_win

DEALS = range(1, 200_001)

if __name__ == "__main__":
    with Pool() as pool:
        verdicts = pool.map(is_short_win, DEALS)
    found = (str(number) for number, fits in zip(DEALS, verdicts, strict=True) if fits)
    print(textwrap.fill(" ".join(found), 100))
