"""Text as people type it."""

import unicodedata


def in_plain_forms(text: str) -> str:
    """With full-width digits and the like made ordinary.

    A letter at a time, since a run of accents would take time by the square of its length.
    """
    if text.isascii():
        return text
    return text.translate({ord(one): unicodedata.normalize("NFKC", one) for one in set(text)})
