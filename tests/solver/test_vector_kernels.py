import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.base import clone
from sklearn.metrics import pairwise

from svmlib import RBF, Linear, Polynomial, SvmError, features

A, B = np.random.default_rng(0).normal(size=(2, 5, 3))


def test_two_numbers_give_one_number():
    assert Polynomial(d=2, r=0.5)(9, 14) == 16002.25
    assert type(Linear()(2, 3)) is float
    assert RBF(1)(2.5, 4) == pytest.approx(0.105, abs=5e-4)
    assert RBF(1)(2.5, 16) == pytest.approx(math.exp(-182.25), rel=1e-12, abs=0)


def test_a_flat_list_is_one_feature():
    assert Linear()([1, 2], [3, 4, 5]).tolist() == [[3, 4, 5], [6, 8, 10]]
    assert Linear()(2, [3, 4]).tolist() == [6, 8]


@pytest.mark.parametrize("d", range(1, 9))
def test_agrees_with_scikit_learn(d):
    assert Polynomial(d, 0.5)(A, B) == pytest.approx(pairwise.polynomial_kernel(A, B, d, 1, 0.5))
    assert RBF(d / 4)(A, B) == pytest.approx(pairwise.rbf_kernel(A, B, d / 4))


def test_sums_products_and_multiples():
    kernel = 2 * (RBF(1) + Linear()) * Polynomial(2, 0.5)
    assert kernel(A, B) == pytest.approx(2 * (RBF(1)(A, B) + A @ B.T) * (A @ B.T + 0.5) ** 2)
    assert repr(kernel) == "2 * (RBF(gamma=1) + Linear()) * Polynomial(d=2, r=0.5)"
    assert sum(Polynomial(d, 0) for d in (1, 2, 3))(1, 2) == 2 + 4 + 8
    assert (np.float64(3) * Linear() + (lambda a, b: 1))(1, 2) == 7


def test_changing_a_sum_leaves_its_parts_alone():
    part = RBF(1)
    kernel = (part + Linear()).set_params(left__gamma=3)
    assert clone(kernel).get_params()["left__gamma"] == 3
    assert part.gamma == 1


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: RBF(0), "gamma"),
        (lambda: RBF(math.nan), "gamma"),
        (lambda: RBF("scale"), "gamma"),
        (lambda: RBF(1).set_params(gamma=-1), "gamma"),
        (lambda: RBF(1).set_params(sigma=1), "no parameter 'sigma'"),
        (lambda: Polynomial(2.5, 1), "whole number"),
        (lambda: Polynomial(-1, 1), "whole number"),
        (lambda: Polynomial(2, math.inf), "finite"),
        (lambda: -1 * Linear(), "above 0"),
        (lambda: Linear()([[1, 2]], [1, 2]), "one length"),
        (lambda: features.polynomial([1], 2, -1), "negative r"),
        (lambda: features.polynomial(np.ones((1, 100)), 8, 1), "too many"),
        (lambda: features.taylor([[1, 2]], 1, 3), "one input"),
        (lambda: features.taylor([1], 1, 0), "whole number"),
    ],
)
def test_bad_parameters_are_named(attempt, cause):
    with pytest.raises(SvmError, match=cause):
        attempt()


def test_polynomial_features_on_paper():
    assert features.polynomial([3], 2, 0.5).tolist() == [[3, 9, 0.5]]
    assert features.polynomial([3], 2, 1)[0] == pytest.approx([3 * 2**0.5, 9, 1])
    assert features.polynomial([3], 3, 0).tolist() == [[27]]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    arrays(float, st.tuples(st.just(4), st.integers(1, 3)), elements=st.floats(-2, 2)),
    st.integers(1, 6),
    st.sampled_from([0, 0.5, 1, 10]),
)
def test_polynomial_features_give_the_kernel(X, d, r):
    phi = features.polynomial(X, d, r)
    assert phi @ phi.T == pytest.approx(Polynomial(d, r)(X, X), abs=1e-8)


def test_taylor_features_give_the_rbf_even_on_raw_doses():
    assert features.taylor([2], 0.5, 3)[0] == pytest.approx(
        np.array([1, 2, 4 / 2**0.5]) / math.e**2
    )
    x = [-3, 0, 2.5, 4, 16]
    phi = features.taylor(x, 0.5, 400)
    assert phi @ phi.T == pytest.approx(RBF(0.5)(x, x), abs=1e-10)
