"""A session as HTML. Whatever comes from the file passes through `escape`."""

import base64
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from svmlib.datasets.reader.columns import Column
from svmlib.datasets.reader.table import FOLDS
from svmlib.datasets.reader.wording import counted, listed, quoted, shortened
from svmlib.estimators.base import MAX_ROWS
from svmlib.workbench.score import Score, wilson_interval
from svmlib.workbench.session import Session
from svmlib.workbench.study import ROWS_TO_FIT

OPTIONS = {
    "decimal": ". or ,",
    "header": "row number",
    "sheet": "name",
    "separator": "character",
    "encoding": "cp1250",
}


def sections(session: Session, problem: str) -> dict[str, str]:
    """The parts of the page, in order. A problem stands under the step that could not be done."""
    advice = " ".join([problem, *(session.table.notes if session.table else [])])
    return {
        "file": _file(session),
        "options": _options(session, any(f"{name}=" in advice for name in OPTIONS)),
        "columns": _columns(session),
        "split": _split(session),
        "problem": problem and f'<p class="svm-problem" role="alert">{escape(problem)}</p>',
        "search": _search(session),
        "test": _test(session),
    }


def _file(session: Session) -> str:
    table, name = session.table, escape(quoted(Path(session.file).name))
    size = ""
    if table is not None:
        rows, columns = counted(len(table), "row"), counted(len(table.columns), "column")
        size = f"{name} has {rows} and {columns}."
    typed = session.source if isinstance(session.source, str) else ""
    return f"""<h4>1. Read a file</h4><div class="svm-line">
        <label class="svm-button">Upload CSV or xlsx<input type="file" name="upload"></label>
        or <input name="path" size="32" placeholder="type a path and press Enter" aria-label="path"
        value="{escape(typed)}">
        <span>{size}</span></div>"""


def _options(session: Session, needed: bool) -> str:
    fields = "".join(
        f'<label><code>{name}=</code><input name="option" data-key="{name}" size="9" '
        f'placeholder="{hint}" value="{escape(str(session.options.get(name, "")))}"></label>'
        for name, hint in OPTIONS.items()
    )
    return f"""<details {"open" if needed or session.options else ""}>
        <summary>Reading options</summary><div class="svm-line">{fields}</div></details>"""


def _columns(session: Session) -> str:
    if session.table is None:
        return ""
    names = dict(enumerate(session.table.columns))
    target = next((j for j, name in names.items() if name == session.target), "")
    menu = _menu("target", names if session.target else {"": "choose a column", **names}, target)
    reasons = session.table.left_out(session.target) if session.target else {}
    chosen = set(session.features)
    rows = []
    for j, column in enumerate(session.table.columns.values()):
        state = "checked" if column.name in chosen else "" if session.target else "disabled"
        name = escape(column.name)
        box = f'<input type="checkbox" name="feature" data-key="{j}" aria-label="{name}" {state}>'
        cells = ["label" if j == target else box, name, *_about(column, reasons.get(column.name))]
        rows.append(_row(cells))
    buttons = '<button name="usual">Suitable features</button><button name="none">None</button>'
    heads = _row(["feature", "column", "read as", "missing", "first values"], "th")
    return f"""<h4>2. Choose the label and the features</h4>
        <div class="svm-line"><label>Label {menu}</label>{buttons if session.target else ""}</div>
        <div class="svm-scroll"><table class="svm-columns">
        <thead>{heads}</thead>{"".join(rows)}</table></div>"""


def _about(column: Column, reason: str | None) -> list[str]:
    missing = column.missing
    first = column.values[~missing][:4]
    if column.categories is None:
        kind, values = "numbers", [f"{value:.10g}" for value in first]
    else:
        kind = f"text, {counted(len(column.categories), 'value')}"
        values = [shortened(column.categories[int(value)], 24) for value in first]
    if column.doubt:
        reason, values = "the decimal mark is in doubt", [column.doubt.cell]
    reason = reason or column.unfit
    kind = f"{kind} ({reason})" if reason else kind
    return [kind, f"{missing.sum():,}", escape(" · ".join(values))]


def _split(session: Session) -> str:
    train = session.train
    if train is None:
        return "" if session.table is None else _notes(session.table.notes)
    sizes = [f"{np.sum(train.y == k):,} {quoted(train.class_name(k))}" for k in train.classes]
    whole = ""
    if len(train) > ROWS_TO_FIT:
        whole = f"""<label><input type="checkbox" name="fit_all" {"checked" * session.fit_all}>
            Fit on {min(len(train), MAX_ROWS):,} rows in place of a sample of {ROWS_TO_FIT:,}
            (can take minutes)</label>"""
    disabled = "disabled" * bool(session.study)
    return f"""{_notes(train.notes)}<h4>3. Tune on the training rows</h4>
        <p>Set aside for the test: {counted(session.test_rows, "row")}.
        For training: {len(train):,} ({escape(listed(sizes))}).</p>
        <div class="svm-line"><button name="tune" class="svm-main" {disabled}>
        Search for C and γ</button>{whole}</div>"""


def _search(session: Session) -> str:
    study = session.study
    if study is None:
        return ""
    total, names = len(study.train), dict(enumerate(study.train.feature_names))
    words = [f"<b>{study}</b> Features were scaled inside each of the {FOLDS} folds."]
    if study.rows_tuned < total:
        words.append(f"The search used a stratified sample of {study.rows_tuned:,} rows.")
    if study.rows_fitted < total:
        words.append(f"The model is fitted on a stratified sample of {study.rows_fitted:,}.")
    if study.cv_score - study.scores[1:-1, 1:-1].max() > 0.01:
        words.append("The winner lies on the edge of the map, so a wider search might do better.")
    menus = ""
    if len(names) > 1:
        across, up = (_menu("shown", names, j, key) for key, j in enumerate(session.shown))
        kinds = {0: "a model on these two", 1: "a slice of the full model"}
        kind = _menu("sliced", kinds, int(session.sliced))
        menus = f"<label>Across {across}</label><label>Up {up}</label>"
        menus += f"<label>Draw {kind}</label>" * (len(names) > 2)
    return f"""<p>{" ".join(words)}</p><div class="svm-line">{menus}</div><div class="svm-pair">
        {_image(session.map_png, str(study))}
        {_image(session.boundary_png, session.caption)}</div><p>{session.caption}</p>"""


def _test(session: Session) -> str:
    if session.study is None:
        return ""
    heading, looks, score = "<h4>4. Test once</h4>", session.looks, session.score
    if score is None:
        advice = "Compare sets of features by their cross-validated scores, then open the test set."
        if looks:
            advice = f"This test set has already scored {counted(len(looks), 'model')}. {advice}"
        button = '<button name="reveal" class="svm-main">Open the test set</button>'
        return f"{heading}<p>{advice}</p>{button}"
    warning = ""
    if len(looks) > 1:
        warning = f"""<p class="svm-problem">This test set has now scored {len(looks)} models:
            {listed([f"{look:.1%}" for look in looks])}. Only the first was chosen without
            seeing it. Report that one, or all of them: the best of several is too high.</p>"""
    return f"""{heading}{_score(score)}{warning}{_confusion(score)}
        <h4>5. Take the model with you</h4>
        <p>These lines rebuild it in scikit-learn. An uploaded file must be beside the notebook.</p>
        <pre class="svm-code">{escape(session.code)}</pre>"""


def _score(score: Score) -> str:
    results = {
        "The model": score.right,
        f"Baseline: always {escape(quoted(score.majority))}": score.baseline_right,
    }
    rows = [_row(["", "right", "accuracy", "95% interval"], "th")]
    for name, right in results.items():
        low, high = wilson_interval(right, score.n)
        share = f"<b>{right / score.n:.1%}</b>"
        rows.append(_row([name, f"{right:,} of {score.n:,}", share, f"{low:.1%} to {high:.1%}"]))
    verdict = (
        "The model beats the baseline by more than luck would explain."
        if score.beats_baseline
        else "These test rows do not show that the model beats the baseline."
    )
    return f'<table class="svm-score">{"".join(rows)}</table><p>{verdict}</p>'


def _confusion(score: Score) -> str:
    names = [escape(name) for name in score.class_names]
    rows = [_row(["true class ↓ predicted →", *names, "recall"], "th")]
    for i, counts in enumerate(score.confusion):
        shares = counts / counts.sum()
        cells = "".join(
            f'<td class="{"svm-right" if i == j else "svm-wrong"}" style="--share:{share:.2f}">'
            f"{count:,}</td>"
            for j, (count, share) in enumerate(zip(counts, shares, strict=True))
        )
        rows.append(f"<tr><th>{names[i]}</th>{cells}<td>{shares[i]:.0%}</td></tr>")
    return f'<div class="svm-scroll"><table class="svm-confusion">{"".join(rows)}</table></div>'


def _notes(notes: Iterable[str]) -> str:
    return f'<ul class="svm-notes">{"".join(f"<li>{escape(note)}</li>" for note in notes)}</ul>'


def _row(cells: Iterable[str], tag: str = "td") -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"


def _menu(name: str, options: Mapping[Any, str], chosen: object, key: int = 0) -> str:
    items = (
        f'<option value="{value}" {"selected" * (value == chosen)}>{escape(text)}</option>'
        for value, text in options.items()
    )
    return f'<select name="{name}" data-key="{key}">{"".join(items)}</select>'


def _image(png: bytes, description: str) -> str:
    content = base64.b64encode(png).decode()
    return f'<img alt="{escape(description)}" src="data:image/png;base64,{content}">'
