"""scikit-learn's classifiers as plain arrays, so that a model holds no pickle.

`fit` returns the arrays, and `logits` repeats the classifier's own arithmetic on them.
"""

import warnings
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enzyclass.io.arrays import Arrays

_ABSENT = -1e6


def estimator(kind: str, seed: int) -> Any:
    from sklearn import ensemble, linear_model, naive_bayes, neural_network, svm, tree

    return {
        "naive-bayes": naive_bayes.GaussianNB(var_smoothing=1e-6),
        "svm": svm.SVC(gamma="auto", class_weight="balanced"),
        "tree": tree.DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, random_state=seed
        ),
        "forest": ensemble.RandomForestClassifier(200, min_samples_leaf=2, random_state=seed),
        "mlp": neural_network.MLPClassifier((32,), alpha=1.0, max_iter=40, random_state=seed),
        "linear": linear_model.LogisticRegression(C=0.03, max_iter=500),
    }[kind]


def fit(kind: str, x: NDArray[Any], labels: NDArray[Any], seed: int) -> Arrays:
    mean, spread = x.mean(axis=0), np.where(x.std(axis=0) > 1e-6, x.std(axis=0), 1)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*converged.*")
        fitted = estimator(kind, seed).fit((x - mean) / spread, labels)
    return {"mean": mean, "spread": spread, "classes": fitted.classes_} | _export(kind, fitted)


def _export(kind: str, fitted: Any) -> Arrays:
    if kind == "naive-bayes":
        return {"centres": fitted.theta_, "variances": fitted.var_, "priors": fitted.class_prior_}
    if kind == "svm":
        # scikit-learn flips the signs of a two-class machine.
        sign = -1 if len(fitted.classes_) == 2 else 1
        return {
            "vectors": fitted.support_vectors_.astype(np.float32),
            "owners": np.repeat(np.arange(len(fitted.classes_)), fitted.n_support_),
            "duals": sign * fitted.dual_coef_,
            "intercepts": sign * fitted.intercept_,
        }
    if kind == "linear":
        return {"w0": fitted.coef_.T, "b0": fitted.intercept_}
    if kind == "mlp":
        return dict(zip(("w0", "w1", "b0", "b1"), fitted.coefs_ + fitted.intercepts_, strict=True))
    trees = [member.tree_ for member in getattr(fitted, "estimators_", [fitted])]
    fields = ("children_left", "children_right", "feature", "threshold", "value")
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    return {"roots": roots} | {
        name: np.concatenate([getattr(tree, name) for tree in trees]) for name in fields
    }


def logits(kind: str, arrays: Arrays, x: NDArray[Any], classes: int) -> NDArray[Any]:
    scores = _SCORERS[kind](arrays, (x - arrays["mean"]) / arrays["spread"])
    everywhere = np.full((len(x), classes), _ABSENT)
    everywhere[:, arrays["classes"]] = scores - scores.max(axis=1, keepdims=True)
    return everywhere


def _gaussians(arrays: Arrays, x: NDArray[Any]) -> Any:
    misfit = (x[:, None] - arrays["centres"]) ** 2 / arrays["variances"]
    return np.log(arrays["priors"]) - 0.5 * (misfit + np.log(arrays["variances"])).sum(axis=2)


def _one_against_one(arrays: Arrays, x: NDArray[Any]) -> Any:
    """Each class's votes, softened by the margins."""
    vectors, owners = arrays["vectors"], arrays["owners"]
    distances = (x**2).sum(axis=1)[:, None] - 2 * x @ vectors.T + (vectors**2).sum(axis=1)
    kernel = np.exp(-distances / x.shape[1])
    votes = np.zeros((len(x), len(arrays["classes"])))
    for pair, (a, b) in enumerate(combinations(range(votes.shape[1]), 2)):
        duals = arrays["duals"][b - 1] * (owners == a) + arrays["duals"][a] * (owners == b)
        vote = np.tanh(2 * (kernel @ duals + arrays["intercepts"][pair]))
        votes[:, a] += vote
        votes[:, b] -= vote
    return votes


def _layers(arrays: Arrays, x: NDArray[Any]) -> Any:
    x = x @ arrays["w0"] + arrays["b0"]
    if "w1" in arrays:
        x = np.maximum(x, 0) @ arrays["w1"] + arrays["b1"]
    return np.hstack([np.zeros_like(x), x]) if x.shape[1] == 1 else x


def _trees(arrays: Arrays, x: NDArray[Any]) -> Any:
    roots, x = arrays["roots"], x.astype(np.float32)
    nodes = np.tile(roots, (len(x), 1))
    while (inner := arrays["children_left"][nodes] >= 0).any():
        values = np.take_along_axis(x, np.where(inner, arrays["feature"][nodes], 0), axis=1)
        left = values <= arrays["threshold"][nodes]
        child = np.where(left, arrays["children_left"][nodes], arrays["children_right"][nodes])
        nodes = np.where(inner, roots + child, nodes)
    return np.log(arrays["value"][nodes, 0].mean(axis=1) + 0.01)


_SCORERS = {
    "naive-bayes": _gaussians,
    "svm": _one_against_one,
    "tree": _trees,
    "forest": _trees,
    "mlp": _layers,
    "linear": _layers,
}
