"""Which cell lands on which slide."""

from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from svmlib.launch.deck import make_slides

PRINTED = new_output("stream", text="3")
PICTURE = new_output("display_data", data={"image/png": ""})


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(output, *tags):
    return new_code_cell("x", outputs=[output] if output else [], metadata={"tags": list(tags)})


def kinds(*cells):
    return [" ".join(part.kind for part in slide.parts) for slide in make_slides(cells)]


def test_each_text_opens_a_slide_unless_it_is_tagged():
    assert kinds(text("a"), text("b", "same-slide"), text("c")) == ["text text", "text"]


def test_output_joins_the_slide_before_and_a_figure_opens_its_own():
    assert kinds(text("a"), code(PRINTED), code(PICTURE), text("b")) == [
        "text output",
        "figure",
        "text",
    ]


def test_code_is_shown_only_when_tagged():
    assert kinds(text("a"), code(None), code(PRINTED, "show-code")) == ["text code output"]


def test_code_and_a_figure_do_not_share_a_slide():
    cells = text("a"), code(PICTURE, "show-code"), code(PRINTED, "show-code")
    assert kinds(*cells) == ["text", "code", "figure", "code output"]


def test_self_study_cells_and_empty_outputs_are_left_off():
    spent = code(new_output("display_data", data={}))
    assert kinds(text("a"), spent, text("b", "self-study"), code(PICTURE, "self-study")) == ["text"]


def test_slides_carry_their_section():
    slides = make_slides(
        [
            text("# Lesson"),
            text("## One\n\na"),
            text("### Detail\n\n```python\n# a comment\n```"),
            text("## Two"),
            code(PICTURE),
        ]
    )
    assert [slide.heading for slide in slides] == ["Lesson", "One", "One", "Two"]
    assert [slide.is_title for slide in slides] == [True, False, False, False]
    assert slides[1].parts[0].content == "a"


def test_a_link_to_a_lesson_becomes_its_words():
    (slide,) = make_slides([text("[Duals](05_duality.ipynb#KKT), [a site](https://example.org)")])
    assert slide.parts[0].content == "Duals, [a site](https://example.org)"
