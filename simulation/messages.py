"""Sentences for people. They are kept apart from their values so that a page can translate them."""

LONGEST_QUOTE = 24


class Message:
    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template % self.values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.template)


class InputError(Exception):
    """Something that a person gave us cannot be used. The message names the cause."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template)
        self.message = Message(template, **values)

    def __str__(self) -> str:
        return str(self.message)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def quoted(text: str) -> str:
    """A person's own text, made short and safe to print in a message."""
    shown = printable(text[:LONGEST_QUOTE])
    return f'"{shown}…"' if len(text) > LONGEST_QUOTE else f'"{shown}"'


def thousands(number: int) -> str:
    return f"{number:,}"
