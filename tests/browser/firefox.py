"""Firefox, through Selenium. Playwright drives only its own patched build."""

import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

TIMEOUT_SECONDS = 30
BLOCK_ALL_COOKIES = 2  # which blocks localStorage too


class Firefox(webdriver.Firefox):
    """A new profile, with the back/forward cache on. `script_errors` lists uncaught errors."""

    def __init__(self, download_directory, storage=True):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
        options.add_argument("-headless")
        options.enable_bidi = True
        preferences = {
            "security.fileuri.strict_origin_policy": True,  # the default, which WebDriver unsets
            "ui.prefersReducedMotion": 1,
            # WebDriver adds an unload listener, which would keep every page out of the cache.
            "docshell.shistory.bfcache.allow_unload_listeners": True,
            "browser.download.folderList": 2,
            "browser.download.dir": str(download_directory),
        } | ({} if storage else {"network.cookie.cookieBehavior": BLOCK_ALL_COOKIES})
        for name, value in preferences.items():
            options.set_preference(name, value)
        # With no driver installed, Selenium downloads one.
        installed = shutil.which("geckodriver", path=Path(sys.prefix, "geckodriver/bin"))
        super().__init__(
            options, webdriver.FirefoxService(installed or shutil.which("geckodriver"))
        )
        self.download_directory = download_directory
        self.script_errors = []
        self.script.add_javascript_error_handler(self.script_errors.append)

    def get(self, url):
        super().get(url)
        self.wait_until(lambda: not self.find_elements(By.CSS_SELECTOR, "[data-deferred-layout]"))

    def set_viewport(self, width, height):
        viewport = {"width": width, "height": height}
        self.browsing_context.set_viewport(self.current_window_handle, viewport)

    def wait_until(self, condition, message=""):
        ignored = [StaleElementReferenceException]
        wait = WebDriverWait(self, TIMEOUT_SECONDS, 0.05, ignored)
        return wait.until(lambda _: condition(), message)

    def wait_for_element(self, selector, text=""):
        """Wait for the first displayed element that matches `selector` and contains `text`."""

        def find_element():
            elements = self.find_elements(By.CSS_SELECTOR, selector)
            return next((e for e in elements if e.is_displayed() and text in e.text), None)

        return self.wait_until(find_element, f"no {selector!r} with text {text!r}")

    def click_element(self, selector, text=""):
        element = self.wait_for_element(selector, text)
        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
