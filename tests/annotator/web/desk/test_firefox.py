"""The main path in Firefox, which Selenium drives through geckodriver."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.ui import WebDriverWait

from annotator.study.labelling.cases import adjudication_queue
from annotator.study.sampling.draw import draw_round
from annotator.study.submissions.intake import add_submissions
from tests.annotator.web.stored import stored_labels
from tests.support.browsers import LAPTOP, PATIENCE_MS
from tests.support.factories import A, B, C
from tests.support.long_submission import write_long_submission

ENTER = webdriver.Keys.ENTER


class Firefox(webdriver.Firefox):
    def find(self, selector, text=""):
        """Wait for an element that is in sight and has this text."""

        def look(_):
            found = self.find_elements("css selector", selector)
            return next((one for one in found if one.is_displayed() and text in one.text), None)

        waiting = WebDriverWait(self, PATIENCE_MS / 1000, 0.05, [StaleElementReferenceException])
        return waiting.until(look, f"No {selector} says {text!r}")

    def type(self, keys):
        ActionChains(self).send_keys(keys).perform()

    def sign_in(self, link):
        self.get(link)
        self.find("main button").click()

    def wait_for_script(self):
        self.find("#screen[data-item]")
        fetched = "return performance.getEntries().some(({name}) => name.includes('upcoming'))"
        WebDriverWait(self, PATIENCE_MS / 1000, 0.05).until(lambda _: self.execute_script(fetched))


@pytest.fixture
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which(os.environ.get("WHICHRUN_TEST_GECKODRIVER", "geckodriver"))
    if not (program and driver):
        pytest.skip("needs Firefox, and geckodriver on the PATH or in WHICHRUN_TEST_GECKODRIVER")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with Firefox(options, webdriver.FirefoxService(driver)) as opened:
        opened.set_window_size(**LAPTOP)
        yield opened


def test_a_claim_is_researched_labelled_revised_and_ruled_on(sqlite_study, link, firefox, tmp_path):
    add_submissions(sqlite_study, [write_long_submission(tmp_path / "long")])
    draw_round(sqlite_study, "development")
    firefox.sign_in(link())
    firefox.wait_for_script()
    firefox.type(f"/accuracy{ENTER}")
    firefox.find(".pane-view", "2 entries match")
    firefox.type(f"assnRows swapped{ENTER}x")
    firefox.find(".pane-view .entry-head a").click()
    firefox.find(".pane-view #line")
    firefox.back()
    firefox.find(".pane-view", "2 entries match")
    firefox.refresh()
    firefox.wait_for_script()
    firefox.find(".marks", "forest › accuracy = 0.9124")
    firefox.type("2")
    firefox.find("#saving", "Saved ✓")
    firefox.type(f"1unChecked{ENTER}{ENTER}")
    firefox.find("#saving", "Saved ✓")
    assert [row[2:] for row in stored_labels(sqlite_study, "note", "origin", "correct_value")] == [
        (B, "Rows swapped", "results.json: logistic › accuracy = 0.8741", 0.9124),
        (A, "", "", None),
        (A, "Checked", "", None),
    ]

    firefox.sign_in(link("judge-1", "adjudicator"))
    firefox.find("main a", "Rule on 1 open case").click()
    firefox.wait_for_script()
    firefox.find(".opinions", "Should be 0.9124")
    firefox.type("w3")
    firefox.find("main", "A slip: 1")
    assert [entry.ruling for entry in adjudication_queue(sqlite_study, None)] == [C]
