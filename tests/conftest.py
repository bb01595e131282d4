"""Rules for the whole suite."""

import os

import pytest

# The matrices are small: threads only fight over the cores. Kernels and servers inherit this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_xdist_auto_num_workers(config):
    """Two workers for the whole suite. Chosen tests start sooner, and can be debugged, without."""
    return 0 if config.args_source == pytest.Config.ArgsSource.ARGS else 2


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that the tests need, so there a skip is a failure."""
    report = yield
    if os.environ.get("SVMLIB_NO_SKIPS") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[-1]}, and SVMLIB_NO_SKIPS is set"
    return report
