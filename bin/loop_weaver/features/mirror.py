"""Making features blind to which way a chromosome is written."""

import numpy as np

from loop_weaver.features.pairs import Columns, Feature, Pairs


def stronger_first(left: str, right: str, *features: Feature) -> Feature:
    """`features` with each `X_left` and `X_right` turned into `X_stronger` and `X_weaker`.

    The stronger anchor has more of the site column `left`, or `right`, for its side. A loop and
    its mirror image then look alike, so a model learns each pattern once.
    """

    def turned(pairs: Pairs) -> Columns:
        flip = pairs.left(left) < pairs.right(right)
        columns = dict(column for feature in features for column in feature(pairs))
        for name, values in columns.items():
            stem, _, side = name.rpartition("_")
            if side == "left":
                other = columns[f"{stem}_right"]
                yield f"{stem}_stronger", np.where(flip, other, values)
                yield f"{stem}_weaker", np.where(flip, values, other)
            elif side != "right":
                yield name, values

    return turned
