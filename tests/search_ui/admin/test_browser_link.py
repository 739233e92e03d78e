import pytest
from playwright.sync_api import expect

from tests.search_ui.admin.test_browser import log_in
from tests.search_ui.browsing import serious_violations


@pytest.mark.parametrize(("phone", "private"), [(False, False), (True, True)])
def test_only_an_admin_sees_the_admin_link(
    make_app, serve, open_page, password, places, phone, private
):
    app = make_app(corpus=places.name, private=private, reader_password=f"read {password}")
    site = serve(app)
    page = open_page(site, phone=phone)
    if private:
        log_in(page, f"read {password}")
    link = page.get_by_role("link", name="Admin", exact=True)
    expect(page.locator("h1")).to_have_text("5 articles")
    expect(link).to_have_count(0)
    page.goto(f"{site}/login?next=/")
    log_in(page, password)
    expect(link).to_be_visible()
    assert serious_violations(page) == []
