"""Turning held-out log-odds into honest probabilities and a calling threshold.

Examples carry weights, so both hold for all candidate pairs and not only for the drawn ones.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


def calibrate(logits: np.ndarray, is_loop: np.ndarray, weight: np.ndarray) -> list[float]:
    """Slope and intercept of a weighted logistic fit, pulled gently towards 1 and 0."""

    def cost(line: np.ndarray) -> tuple[float, np.ndarray]:
        fitted = line[0] * logits + line[1]
        error, stray = weight * (expit(fitted) - is_loop), line - [1, 0]
        loss = (weight * (np.logaddexp(0, fitted) - is_loop * fitted)).sum() + stray @ stray / 2
        return loss, np.array([(error * logits).sum(), error.sum()]) + stray

    best = minimize(cost, [1.0, 0.0], jac=True, bounds=[(0.05, None), (None, None)])
    return best.x.round(4).tolist()


def best_threshold(probability: np.ndarray, is_loop: np.ndarray, weight: np.ndarray) -> float:
    """The probability from which on calls have the highest F1 score."""
    order = np.argsort(-probability, kind="stable")
    f1 = np.cumsum(is_loop[order]) / (np.cumsum(weight[order]) + is_loop.sum())
    last_of_ties = np.append(np.diff(probability[order]) < 0, True)
    return float(np.floor(probability[order][np.argmax(f1 * last_of_ties)] * 1e4) / 1e4)
