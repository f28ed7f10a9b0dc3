"""3DEpiLoop's five classifiers and the method's own, on one 80/20 split."""

from dataclasses import replace

import pandas as pd

from loop_weaver.evaluation.drawing import balanced, split, within_domains
from loop_weaver.evaluation.figures import judge
from loop_weaver.evaluation.protocols.splits import MEASURES
from loop_weaver.evaluation.study import Study, Tables

COMPARED = ("forest", "adaboost", "neural_network", "svm", "gradient_boosting")


def classifiers(study: Study, name: str) -> Tables:
    candidates, seed = study.labelled(name), study.settings.seed
    training, tested = split(within_domains(candidates, seed), seed)
    records = []
    for learner in dict.fromkeys([study.learner or candidates.method.learner, *COMPARED]):
        scorer = replace(study, learner=learner).fit(balanced(training, seed), 2 * study.rows)
        judged = judge(tested.is_loop, scorer.logit(tested.features), tested.weight)
        records.append({"learner": learner} | judged)
    yield "classifiers", pd.DataFrame(records)[["learner", *MEASURES]]
