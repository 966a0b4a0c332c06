"""WebKit and Firefox, which Playwright cannot drive as Debian builds them."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Browser:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, link):
        self.driver.get(self.url + link)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition):
        waiting = WebDriverWait(self.driver, 60, poll_frequency=0.05)
        return waiting.until(lambda _: self.run(f"return {condition}"), condition)

    def find(self, selector):
        return self.wait(f"document.querySelector({selector!r})")

    def size(self, selector):
        """WebKit's driver refuses to measure what it could not click."""
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", self.find(selector))

    def click(self, selector):
        self.find(selector).click()

    def expect_step(self, step):
        self.find(f"#table[data-step='{step}']")


@pytest.fixture(scope="session", params=[webkit, firefox])
def engine(request):
    if not request.config.getoption("--engines"):
        pytest.skip("WebKit and Firefox need a display and drivers: run .ci/engines")
    with request.param() as driver:
        driver.set_window_size(1024, 768)
        yield driver


@pytest.fixture
def visit(engine, server):
    return Browser(engine, server.url)
