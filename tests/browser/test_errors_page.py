from playwright.sync_api import expect

from tests.browser.driver import open_page, open_tab, press, settle, upload

TABLE = """id,reference,Acme,Bolt,Crux
dose,Take 5 mg with water.,take 50 mg with water,take 5 mg with water,take 5 mg with a water
pain,No pain in the left knee.,pain in the left knee,no pain in the left knee,no pain in the left knee
year,Sales rose in 202 again.,sales rose in 2020 again,sales rose in 2020 again,sales rose in 2020 again
drug,He takes ramipril daily.,he takes rama pill daily,he takes ramipril daily,he takes ramipril daily
"""
HOSTILE = "<img src=x onerror=alert(1)> **b** $x$ a.b[0] :red[x]"


def open_errors(page, table=TABLE, tab=None):
    upload(page, ("calls.csv", table))
    open_page(page, "Errors")
    if tab:
        open_tab(page, tab)


def test_a_count_in_a_chart_opens_its_occurrence(page):
    open_errors(page)
    page.locator('[aria-roledescription="rect mark"][aria-label*="Negations"][aria-label*="Acme"]').click(force=True)
    expect(page.get_by_text("Occurrence 1 of 1 · Negations · Acme")).to_be_visible()
    expect(page.locator(".wl-column .deletion").first).to_have_text("No")
    assert "recording=pain" in page.url


def test_a_reference_is_corrected_and_the_correction_undone(page):
    open_errors(page, tab="Check the reference")
    expect(page.get_by_label("The reference should read")).to_have_value("Sales rose in 2020 again.")
    press(page, "Correct the reference")
    expect(page.get_by_text("“202” became “2020” in year")).to_be_visible()
    open_tab(page, "Critical errors")
    expect(page.get_by_text("Bolt and Crux make no critical errors.")).to_be_visible()

    page.reload()
    settle(page)
    open_tab(page, "Check the reference")
    press(page, "Undo")
    expect(page.get_by_label("The reference should read")).to_have_value("Sales rose in 2020 again.")
    open_tab(page, "Critical errors")
    expect(page.get_by_text("Bolt and Crux make the fewest critical errors: 1,")).to_be_visible()


def test_typed_terms_are_scored(page):
    open_errors(page, tab="Names and terms")
    press(page, "Add your own terms")
    page.get_by_role("dialog").locator("textarea").fill("Drugs:\nRamipril\nAspirin")
    press(page, "Use these terms")
    expect(page.get_by_text("Bolt and Crux get 100.0% of your terms right.")).to_be_visible()
    expect(page.get_by_text("1 of your terms is in no reference: Aspirin.")).to_be_visible()


def test_hostile_text_stays_text_on_every_tab(page):
    open_errors(page, TABLE.replace("Acme", HOSTILE).replace("202 ", f"{HOSTILE} ").replace("year", "![y](z)"))
    for tab in page.get_by_role("tab").all_inner_texts():
        open_tab(page, tab)
        assert page.get_by_test_id("stMain").locator("img, .katex").count() == 0
    open_tab(page, "Names and terms")
    expect(page.get_by_text("The lowest is")).to_contain_text("<img src=x onerror=alert(1)> **b** $x$ a.b[0]")
