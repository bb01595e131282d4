import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import SVC as LibSVC

from svmlib import SVC, Graph, Spectrum, SvmError, WeisfeilerLehman, datasets

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
WATER = Graph("HOH", [(0, 1), (1, 2)])
PEROXIDE = Graph("HOOH", [(0, 1), (1, 2), (2, 3)])


def chain(n):
    return Graph("C" * n, [(i, i + 1) for i in range(n - 1)])


def ring(n):
    return Graph("C" * n, [(i, (i + 1) % n) for i in range(n)])


@st.composite
def graphs(draw):
    labels = draw(st.lists(st.sampled_from(["C", "O", "C(O)", "C,O"]), min_size=2, max_size=7))
    pairs = [(i, j) for i in range(len(labels)) for j in range(i)]
    return Graph(labels, draw(st.lists(st.sampled_from(pairs))))


def test_spectrum_on_paper():
    kernel = Spectrum(2, normalise=False)
    assert kernel.counts("banana") == {"ba": 1, "an": 2, "na": 2}
    shared = [("an", (2, 2)), ("na", (2, 1)), ("ba", (1, 1))]
    assert list(kernel.shared("banana", "bandana").items()) == shared
    assert kernel("banana", "bandana") == 7
    assert kernel("banana", ["bandana", "nab"]).tolist() == [7, 2]
    assert Spectrum(2)("banana", "bandana") == pytest.approx(7 / np.sqrt(9 * 8))


def test_a_string_shorter_than_k_is_like_nothing():
    words = ["", "ab", "abc"]
    assert Spectrum(3)(words, words).tolist() == [[0, 0, 0], [0, 0, 0], [0, 0, 1]]
    assert Spectrum(9)(words, ["a"]).tolist() == [[0], [0], [0]]
    assert Spectrum(3)([], words).shape == (0, 3)
    assert Spectrum(3)(words, []).shape == (3, 0)


@seeded
@given(*[st.lists(st.text("abAé", max_size=12), min_size=1, max_size=4)] * 2, st.integers(1, 4))
def test_spectrum_is_a_dot_product_of_character_ngrams(A, B, k):
    ngrams = CountVectorizer(analyzer="char", ngram_range=(k, k), lowercase=False)
    ngrams.fit([*A, *B, "aaaa"])
    expected = (ngrams.transform(A) @ ngrams.transform(B).T).toarray()
    np.testing.assert_array_equal(Spectrum(k, False)(np.array(A), pd.Series(B)), expected)


def test_memory_follows_the_text_and_not_the_alphabet():
    random = np.random.default_rng(0)
    texts = ["".join(random.choice(list("acgt"), 200)) for _ in range(200)]
    tracemalloc.start()
    K = Spectrum(20)(texts, texts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    np.testing.assert_allclose(K, np.eye(200))
    assert peak < 400 * 200 * 200  # a dense table of counts would take 1,400 bytes a letter


@pytest.mark.parametrize(("k", "errors"), [(1, 29), (3, 9), (4, 7), (5, 2)])
def test_leave_one_out_errors_on_the_promoters(k, errors):
    X, y, _ = datasets.promoters()
    K = Spectrum(k)(X, X)
    wrong = 0
    for i, rest in enumerate(~np.eye(len(y), dtype=bool)):
        model = LibSVC(kernel="precomputed", tol=1e-8).fit(K[rest][:, rest], y[rest])
        wrong += model.predict(K[[i]][:, rest])[0] != y[i]
    assert wrong == errors


def test_grid_search_over_k_on_a_list_of_strings_agrees_with_libsvm():
    X, y, _ = datasets.promoters()
    search = GridSearchCV(SVC(kernel=Spectrum(1)), {"kernel__k": [2, 5]}, cv=3).fit(X, y)
    libsvm = LibSVC(kernel="precomputed", tol=1e-8)
    expected = [cross_val_score(libsvm, Spectrum(k)(X, X), y, cv=3).mean() for k in (2, 5)]
    np.testing.assert_allclose(search.cv_results_["mean_test_score"], expected)
    restored = pickle.loads(pickle.dumps(search.best_estimator_))
    np.testing.assert_array_equal(restored.predict(X[:5]), y[:5])


def test_weisfeiler_lehman_on_paper():
    kernel = WeisfeilerLehman(1, normalise=False)
    assert kernel.relabel(WATER) == [["H", "O", "H"], ["H(O)", "O(H,H)", "H(O)"]]
    shared = {(0, "H"): (2, 2), (1, "H(O)"): (2, 2), (0, "O"): (1, 2)}
    assert kernel.shared(WATER, PEROXIDE) == shared
    assert kernel([WATER, PEROXIDE], [WATER, PEROXIDE]).tolist() == [[10, 10], [10, 16]]
    assert WeisfeilerLehman(0, False)(WATER, PEROXIDE) == 6
    assert WeisfeilerLehman(1)(WATER, PEROXIDE) == pytest.approx(10 / np.sqrt(160))


def test_a_hexagon_cannot_be_told_from_two_triangles():
    triangles = Graph("C" * 6, [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)])
    assert WeisfeilerLehman(60)(ring(6), triangles) == pytest.approx(1)


def tree(graph, node, depth):
    if depth == 0:
        return graph.labels[node]
    around = [j for edge in graph.edges if node in edge for j in edge if j != node]
    return tree(graph, node, depth - 1), sorted(tree(graph, j, depth - 1) for j in around)


@seeded
@given(graphs(), graphs(), graphs(), st.integers(0, 3))
def test_weisfeiler_lehman_counts_equal_trees_whatever_else_is_in_the_call(a, b, other, rounds):
    expected = 0
    for depth in range(rounds + 1):
        in_a, in_b = ([tree(g, i, depth) for i in range(len(g.labels))] for g in (a, b))
        expected += sum(map(in_b.count, in_a))
    kernel = WeisfeilerLehman(rounds, normalise=False)
    assert kernel(a, b) == kernel([other, a], [b, other])[1, 0] == expected


def test_rings_and_chains_differ_only_after_a_round():
    X = [shape(n) for n in range(3, 9) for shape in (chain, ring)]
    search = GridSearchCV(SVC(kernel=WeisfeilerLehman(), C=100), {"kernel__rounds": [0, 2]}, cv=3)
    search.fit(X, ["chain", "ring"] * 6)
    assert search.cv_results_["mean_test_score"].tolist() == [0.5, 1]
    assert search.predict([ring(12), chain(5)]).tolist() == ["ring", "chain"]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Spectrum(0), "whole number"),
        (lambda: Spectrum(2).set_params(k=1.5), "whole number"),
        (lambda: Spectrum(2)(["ab", None], ["ab"]), "type str"),
        (lambda: Spectrum(2)(pd.DataFrame({"dna": ["ab"]}), ["ab"]), "one column"),
        (lambda: WeisfeilerLehman(-1), "0 or more"),
        (lambda: WeisfeilerLehman()(["HOH"], [WATER]), "type Graph"),
        (lambda: Graph("HH", [(0, 2)]), "from 0 to 1"),
        (lambda: Graph("HH", [(-1, 0)]), "from 0 to 1"),
        (lambda: Graph("HH", [(1, 1)]), "different nodes"),
        (lambda: Graph("HH", [0, 1]), "two node numbers"),
    ],
)
def test_bad_input_is_named(attempt, cause):
    with pytest.raises(SvmError, match=cause):
        attempt()
