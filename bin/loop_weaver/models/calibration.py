"""Turning held-out log-odds into honest probabilities and a calling threshold.

Examples carry weights, so both hold for all candidate pairs and not only for the drawn ones.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

UNCHANGED = [0.0, 1.0, 1.0, 1.0]


def _terms(logits: np.ndarray) -> list[np.ndarray]:
    """Hopeless, doubtful and likely pairs each get a slope: the first far outnumber the others."""
    pieces = np.minimum(logits + 3, 0), np.clip(logits, -3, 0), np.maximum(logits, 0)
    return [np.ones(len(logits)), *pieces]


def calibrated(logits: np.ndarray, line: Sequence[float]) -> np.ndarray:
    """Log-odds after a bent `line`: an intercept, and its slopes below -3, up to 0 and above."""
    return np.sum([factor * term for factor, term in zip(line, _terms(logits), strict=True)], 0)


def calibrate(logits: np.ndarray, is_loop: np.ndarray, weight: np.ndarray) -> list[float]:
    """The rising `line` of a weighted logistic fit, pulled gently towards no change."""
    from scipy.optimize import minimize  # slow to import, and only training needs it

    terms = np.array(_terms(logits))

    def cost(line: np.ndarray) -> tuple[float, np.ndarray]:
        fitted = calibrated(logits, line.tolist())
        error, stray = weight * (expit(fitted) - is_loop), line - UNCHANGED
        loss = (weight * (np.logaddexp(0, fitted) - is_loop * fitted)).sum() + stray @ stray / 2
        return loss, (error * terms).sum(axis=1) + stray

    best = minimize(cost, UNCHANGED, jac=True, bounds=[(None, None), *[(0.05, None)] * 3])
    return best.x.round(3).tolist()


def best_threshold(probability: np.ndarray, is_loop: np.ndarray, weight: np.ndarray) -> float:
    """The probability from which on calls have the highest F1 score."""
    order = np.argsort(-probability, kind="stable")
    f1 = np.cumsum(is_loop[order]) / (np.cumsum(weight[order]) + is_loop.sum())
    last_of_ties = np.append(np.diff(probability[order]) < 0, True)
    return float(np.floor(probability[order][np.argmax(f1 * last_of_ties)] * 1e4) / 1e4)
