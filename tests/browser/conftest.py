"""One Chromium and one `svmlib lab` for all the browser tests."""

import pytest

from tools.browser import chromium, find_chromium, new_page, run_all, serve


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        pytest.skip("Chromium is not on PATH (on Debian: apt install chromium)")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """A running `svmlib lab`, with the lessons in `lab.folder`."""
    with serve("lab", tmp_path_factory.mktemp("course")) as server:
        yield server


@pytest.fixture
def page(browser):
    page = new_page(browser, height=1000)
    yield page
    page.close()


@pytest.fixture
def run_cells(lab, page, tmp_path):
    """`run_cells(source, ...)` runs a new notebook in JupyterLab and returns its page."""

    def run(*sources):
        lab.open(page, lab.write_notebook(tmp_path.name, sources))
        run_all(page)
        return page

    yield run
    lab.stop_kernels(page)
