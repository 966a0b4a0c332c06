"""What a person does and sees in the browser."""

from pathlib import Path

from playwright.sync_api import expect

from tests.classes import form_to_save

SIZES = [(360, 560), (1024, 768), (1920, 1080)]


def control(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    return button.or_(page.get_by_role("link", name=name, exact=True))


def post(page, link, **options):
    """Set the scene without the page. A refusal fails the test, which would check another scene."""
    return page.request.post(link, fail_on_status_code=True, **options)


def save_from(page, room, names):
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    post(page, f"{room}/list", data=form_to_save(names), headers=kind)


def from_menu(page, name):
    page.locator(".menu summary").click()
    control(page, name).click()


def set_speed(page, name):
    page.locator(".menu summary").click()
    page.get_by_label("Speed").select_option(label=name)


def expect_step(page, step):
    expect(page.locator("#table")).to_have_attribute("data-step", str(step))


def step_shown(page):
    return int(page.locator("#table").get_attribute("data-step"))


def wait_for_step_past(page, step):
    page.wait_for_function("step => table.dataset.step > step", arg=step, timeout=90_000)


def wait_until_idle(page):
    """Until every press has been answered."""
    page.evaluate(
        """async () => {
            const script = document.querySelector('script[src$="tables/page.js"]').src;
            await (await import(new URL("stage.js", script))).ask(() => null);
        }"""
    )


def layout_faults(page):
    """Whatever scrolls, or is cut off by the screen or by the part that holds it."""
    return page.evaluate(
        """() => {
            const faults = [], root = document.documentElement;
            if (root.scrollWidth > innerWidth) faults.push("scrolls sideways");
            if (!document.getElementById("table")) return faults;
            if (root.scrollHeight > innerHeight) faults.push("scrolls down");
            const parts = [
                ["#table", ".held, .plaque, .count, .button, .total"], ["#sentence", "span"],
                ["#lesson", "p"], ["body", "#controls .button, .bar > *"],
            ];
            for (const [holder, contents] of parts) {
                const outer = document.querySelector(holder)?.getBoundingClientRect();
                for (const part of document.querySelectorAll(`${holder} :is(${contents})`)) {
                    const box = part.getBoundingClientRect();
                    if (box.width && (box.left < outer.left - 1 || box.right > outer.right + 1
                        || box.top < outer.top - 1 || box.bottom > outer.bottom + 1))
                        faults.push(`${part.outerHTML.slice(0, 70)} spills from ${holder}`);
                }
            }
            return faults;
        }"""
    )


def small_cards(page, least):
    """Cards of a match, or to be tapped, that are too narrow or show under 30 px of height."""
    return page.locator(
        ".pile > :is([data-highlight], .tapping [data-at], .held.pointed)"
    ).evaluate_all(
        """(cards, least) => cards.filter((card) => {
            const { x, y, width, height } = card.getBoundingClientRect();
            const parts = ".fans .held, .grid .card, .deck, .plaque";
            const others = [...document.querySelectorAll(parts)];
            const middle = x + width / 2;
            const over = others.slice(others.findLastIndex((one) => card.contains(one)) + 1)
                .map((other) => other.getBoundingClientRect())
                .filter((o) => o.left < middle && o.right > middle && o.bottom > y + 1);
            return width < least || Math.min(height, ...over.map((o) => o.top - y)) < 30;
        }).map((card) => card.dataset.card)""",
        least,
    )


def small_text(page):
    return page.evaluate(
        """() => [...document.body.querySelectorAll("*")]
            .filter((part) => [...part.childNodes].some((node) => node.data?.trim()))
            .filter((part) => part.checkVisibility())
            .filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12)
            .map((part) => part.outerHTML.slice(0, 70))"""
    )


def start_class(teacher):
    control(teacher, "Start a class").click()
    code = teacher.locator("#join-code").inner_text()
    control(teacher, "Close").click()
    return code


def unreadable_text(page):
    """Text that is cut off by a part which is not meant to scroll, or that lies under another."""
    return page.evaluate(Path(__file__).with_name("unreadable_text.js").read_text())


def broken_words(page):
    return page.evaluate(Path(__file__).with_name("broken_words.js").read_text())


def set_view(page, name):
    page.locator(".menu summary").click()
    page.locator("#view").select_option(label=name)


def unfold(page, name):
    page.locator("dialog summary", has_text=name).click()
