"""Reading HTML by selectors. It is parsed as a browser would parse it."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode


@dataclass(frozen=True, eq=False)
class Element:
    node: LexborNode

    def __getitem__(self, attribute):
        return self.node.attributes[attribute] or ""

    def __contains__(self, attribute):
        return attribute in self.node.attributes

    def __eq__(self, other):
        return self.node.html == other.node.html

    def __repr__(self):
        return self.node.html

    def get(self, attribute, default=None):
        if attribute not in self:
            return default
        return self[attribute]

    @property
    def text(self):
        return self.node.text()

    @property
    def parent(self):
        return Element(self.node.parent)

    def all(self, selector):
        # The parser would give an element once for each selector in a list, and also this one.
        found = self.node.css(f":is({selector})")
        return [Element(node) for node in found if node.mem_id != self.node.mem_id]

    def first(self, selector):
        return self.all(selector)[0]

    def one(self, selector):
        (found,) = self.all(selector)
        return found


def parsed(html):
    return Element(LexborHTMLParser(html).root.parent)
