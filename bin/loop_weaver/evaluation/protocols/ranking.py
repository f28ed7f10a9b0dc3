"""3DEpiLoop's three rankings of features: by forest, chi-square test and Monte Carlo selection."""

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency
from sklearn.metrics import balanced_accuracy_score
from sklearn.tree import DecisionTreeClassifier

from loop_weaver.evaluation.drawing import balanced, random_folds, within_domains
from loop_weaver.evaluation.study import Study, Tables, both_classes
from loop_weaver.models.classifiers import grow_forest
from loop_weaver.models.examples import at_most
from loop_weaver.models.scorers import finite

SUBSET_ROUNDS, TREES = 20, 3


def ranking(study: Study, name: str) -> Tables:
    candidates, seed = study.labelled(name), study.settings.seed
    examples = both_classes(balanced(within_domains(candidates, seed), seed))
    few = at_most(examples, study.rows, seed)
    tests = [chi_square(values, examples.is_loop) for values in finite(examples.features).T]
    table = pd.DataFrame(tests, columns=["chi_square", "p_value"]).assign(
        forest=grow_forest(few, seed, study.settings.threads).feature_importances_,
        monte_carlo=monte_carlo(finite(few.features), few.is_loop, seed),
    )
    table.insert(0, "feature", candidates.feature_names)
    for measure in ("forest", "chi_square", "monte_carlo"):
        table[f"{measure}_rank"] = table[measure].rank(method="min", ascending=False).astype(int)
    yield "ranking", table.sort_values("forest_rank", kind="stable")


def chi_square(values: np.ndarray, is_loop: np.ndarray) -> tuple[float, float]:
    """Statistic and p-value of the test that a feature's decile is independent of the label."""
    deciles = np.searchsorted(np.quantile(values, np.arange(1, 10) / 10), values)
    test = chi2_contingency(pd.crosstab(deciles, is_loop), correction=False)
    return test.statistic, test.pvalue


def monte_carlo(features: np.ndarray, is_loop: np.ndarray, seed: int) -> np.ndarray:
    """Relative importance by Monte Carlo feature selection, as shares of the whole.

    Trees are grown on random subsets of the features and two thirds of the rows. A feature earns
    the information gain of its splits, weighted by the node's share of the rows and by the tree's
    balanced accuracy on the other third. Every feature is in equally many subsets.
    """
    rng, width = np.random.default_rng(seed), features.shape[1]
    earned = np.zeros(width)
    for _ in range(SUBSET_ROUNDS):
        held = random_folds(is_loop, TREES, int(rng.integers(2**31)))
        for subset in np.array_split(rng.permutation(width), round(width**0.5)):
            own = features[:, subset]
            for third in (held == k for k in range(TREES)):
                tree = DecisionTreeClassifier(
                    criterion="entropy", min_samples_leaf=0.01, random_state=seed
                ).fit(own[~third], is_loop[~third])
                accuracy = balanced_accuracy_score(is_loop[third], tree.predict(own[third]))
                earned[subset] += accuracy * tree.tree_.compute_feature_importances(normalize=False)
    return earned / (earned.sum() or 1)
