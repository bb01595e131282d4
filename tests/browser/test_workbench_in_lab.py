"""The workbench in JupyterLab: upload a file, reach a score, and save nothing of it."""

import json

import numpy as np

from tools.browser import command

SECRETS = ["<b>secret</b> $a_1$", "confidential", "Privé"]


def save_widget_state(page, wanted):
    toggle = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    command(page, toggle)
    page.wait_for_function(f"jupyterapp.commands.isToggled('{toggle}') === {json.dumps(wanted)}")


def test_an_upload_reaches_a_score_and_stays_out_of_the_notebook(run_cells, lab, tmp_path):
    X = np.random.RandomState(0).normal(size=(100, 2)) + np.tile([[0], [9]], (50, 1))
    rows = [f"{a:.2f};{b:.2f};{['public', SECRETS[2]][i % 2]}" for i, (a, b) in enumerate(X)]
    text = "\r\n".join(["A title", "", f"{SECRETS[0]};{SECRETS[1]};kind", *rows]).replace(".", ",")
    (small := tmp_path / "classified.csv").write_bytes(text.encode("cp1252"))
    with (large := tmp_path / "large.csv").open("wb") as file:
        file.truncate(51 * 2**20)

    page = run_cells("from svmlib.workbench import workbench\nworkbench()")
    bench, path = page.locator(".svm-workbench"), lab.folder / f"{tmp_path.name}.ipynb"
    bench.get_by_text("“penguins.csv” has 344 rows").wait_for()
    assert not page.locator(".svm-caption").is_visible()

    def saved():
        command(page, "docmanager:save")
        return path.read_text(encoding="utf-8")

    outputs = json.loads(saved())["cells"][0]["outputs"]
    bench.locator("[name=upload]").set_input_files(large)
    bench.get_by_text("Type its path").wait_for()
    bench.locator("[name=upload]").set_input_files(small)
    bench.get_by_text("has 100 rows").wait_for()
    bench.locator("[name=target]").select_option(label="kind")
    bench.get_by_text("Search for C and γ").click()
    bench.get_by_text("Open the test set", exact=True).click()
    assert "20 of 20" in bench.locator(".svm-score").inner_text()
    assert bench.get_by_role("cell", name=SECRETS[0], exact=True).last.inner_text() == SECRETS[0]

    save_widget_state(page, True)
    notebook = saved()
    save_widget_state(page, False)
    assert "max_upload" in notebook, "the widgets' state should have been saved"
    assert json.loads(notebook)["cells"][0]["outputs"] == outputs
    assert not any(word in notebook for word in ("secret", *SECRETS, "classified", ";base64"))
