"""nbval never moves a control, so these tests move every one."""

from itertools import chain

import pytest

from tools import tour


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("lesson", tour.LESSONS, ids=lambda path: path.stem)
def test_every_figure_works_at_every_extreme(lesson):
    shown = tour.figures_of(lesson)
    assert shown
    for figure, first_sentence in shown:
        name = tour.name_of(figure)
        figure.refresh()
        assert figure.sentence == first_sentence, f"a later cell rebinds a name that {name} uses"
        pictures = set()
        for stop in chain(tour.ends(figure), tour.corners(figure), tour.losses_of_points(figure)):
            if figure.error is not None:
                raise AssertionError(f"{name} fails at {stop}") from figure.error
            assert figure.sentence, f"{name} has no sentence at {stop}"
            assert "nan" not in figure.sentence.replace(",", " ").replace(".", " ").split(), stop
            pictures.add(figure.picture.jpeg)
        assert len(pictures) > 1 or not figure.controls, f"the controls of {name} do nothing"
        figure.reset()
        assert figure.sentence == first_sentence, f"{name} depends on where its controls have been"
        figure.close()
