"""For each game, a few deals on which every known misreading gives a different output."""

from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY

TEST_PACKS = {
    # Deal 939 comes twice, for positions kept between decks. Deal 10164 takes 1,276 cards.
    TEN_TWENTY_THIRTY.slug: (939, 3, 364, 11613, 723, 2546, 10164, 939),
    SHUFFLING_PATIENCE.slug: (1, 2, 33, 93),
}
