"""The text of a web page, which is how Moodle and Canvas keep what a student typed into them."""

from html.parser import HTMLParser

_ON_THEIR_OWN_LINES = {"p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"title", "style", "script"}


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self.title = ""
        self.inside = ""
        self.keeps_spacing = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.inside, self.keeps_spacing = tag, self.keeps_spacing or tag == "pre"
        self._end_a_line_at(tag)

    def handle_endtag(self, tag: str) -> None:
        self.inside, self.keeps_spacing = "", self.keeps_spacing and tag != "pre"
        if tag != "br":
            self._end_a_line_at(tag)

    def _end_a_line_at(self, tag: str) -> None:
        if tag == "br" or (tag in _ON_THEIR_OWN_LINES and self.lines[-1]):
            self.lines.append("")
        elif tag == "td" and self.lines[-1]:
            self.lines[-1] += " "

    def handle_data(self, data: str) -> None:
        if self.inside == "title":
            self.title = data.strip()
        # Canvas repeats the title as a heading.
        if self.inside in _UNSEEN or (self.inside == "h1" and data.strip() == self.title):
            return
        if not (self.keeps_spacing or self.lines[-1]):
            data = data.lstrip("\r\n") if data.strip(" \t\r\n") else ""
        first, *later = data.replace("\r\n", "\n").replace("\xa0", " ").split("\n")
        self.lines[-1] += first
        self.lines += later


def typed_into(page: str) -> str:
    reader = _Reader()
    reader.feed(page)
    reader.close()
    return "\n".join(reader.lines).lstrip("\n")
