import re

import pytest

from tools import translations
from webapp.web.language import CATALOGUES

LOCALES = [folder.name for folder in CATALOGUES.iterdir()]


def placeholders(text):
    return set(re.findall(r"%(?:\(\w+\))?.", text))


@pytest.mark.parametrize("locale", LOCALES)
def test_no_message_lacks_its_translation(locale):
    catalogue = translations.catalogue_of(locale)
    wanted = [message for message in translations.messages_in_source() if message.id]
    assert len(wanted) == len(catalogue) > 400
    for message in wanted:
        english, found = message.id, catalogue[message.id]
        assert found, english
        assert not found.fuzzy, english
        for text in found.string if message.pluralizable else [found.string]:
            assert text, english
            assert placeholders(text) == placeholders(str(english)), english


@pytest.mark.parametrize("locale", LOCALES)
def test_the_compiled_catalogue_is_up_to_date(locale):
    compiled = translations.path_of(locale).with_suffix(".mo").read_bytes()
    assert compiled == translations.compiled(translations.catalogue_of(locale))


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        ("zh-CN,zh;q=0.9", "zh-Hans"),
        ("fr,zh;q=0.5", "zh-Hans"),
        ("en,zh;q=0.9", "en"),
        ("zh;q=0", "en"),
        ("", "en"),
    ],
)
def test_the_browser_chooses_the_language(visitor, accepted, tag):
    assert visitor.open("/", headers={"Accept-Language": accepted}).one("html")["lang"] == tag


def test_the_switch_overrules_the_browser_and_stays_on_the_page(visitor):
    here = "/10-20-30/deal/13?step=27"
    form, referer = {"language": "zh-Hans"}, {"Referer": f"http://localhost{here}"}
    assert visitor.client.post("/language", data=form, headers=referer).location == here
    page = visitor.open(here, headers={"Accept-Language": "en"})
    assert page.text("#sentence").startswith("首二末一：A + 3 + 6 = 10，从第 3 堆收走。")
