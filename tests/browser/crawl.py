"""Following links to one page or dialog of each kind, so that a new one is looked at unasked."""

import re

from playwright.sync_api import expect

from tests.browser import steps

LINKS = """root => [...root.querySelectorAll("a[href]")]
    .filter(a => a.origin === location.origin)
    .map(a => [a.pathname, a.getAttribute("href"), "dialog" in a.dataset])"""
NOT_OUR_PAGES = re.compile(r"^/admin/|\.(csv|json|toml|webp)$")


def kind_of(path):
    return re.sub(r"\d+", "N", path)


def links_in(scope, seen):
    for path, href, is_dialog in scope.evaluate(LINKS):
        if kind_of(path) not in seen and not NOT_OUR_PAGES.search(path):
            seen.add(kind_of(path))
            yield path, href, is_dialog


def open_by_href(page, href):
    with page.expect_response(lambda response: response.url.endswith(href)):
        page.locator(f'a[href="{href}"]').last.dispatch_event("click")
    expect(page.locator("dialog[open]"), href).to_be_visible()
    steps.settle(page)


def dialogs(page, scope, seen, way=()):
    for path, href, is_dialog in links_in(scope, seen):
        if not is_dialog:
            seen.discard(kind_of(path))
            continue
        for step in (*way, href):
            open_by_href(page, step)
        yield path
        yield from dialogs(page, page.get_by_role("dialog"), seen, (*way, href))
        page.keyboard.press("Escape")


def everywhere(page, seen):
    """Yields each path while the page is showing it, starting from where it is."""
    waiting, shown = [page.url], set()
    for url in waiting:
        page.goto(url)
        # Several links redirect to one page.
        if page.url in shown:
            continue
        shown.add(page.url)
        yield "/" + page.url.split("/", 3)[3]
        yield from dialogs(page, page.locator("body"), seen)
        origin = "/".join(url.split("/")[:3])
        waiting += [origin + path for path, _, _ in links_in(page.locator("body"), seen)]
