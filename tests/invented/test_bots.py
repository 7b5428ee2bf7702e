from collections import Counter
from random import Random

import numpy as np

from dipstats.engine.board import standard
from dipstats.engine.replay import replay
from dipstats.engine.steps import steps
from dipstats.invented.played import RULES, play_out

COURSES = [play_out(np.zeros((20, 7)), Random(seed)) for seed in range(4)]


def test_bots_give_only_legal_orders_and_use_every_kind():
    seen = Counter(
        (ruling.order.action, ruling.outcome)
        for course in COURSES
        for step in steps(course.moves, RULES, standard())
        for ruling in step.rulings
    )
    assert not {"illegal", "void"} & {outcome for _, outcome in seen}
    for action in ("move", "support", "convoy", "retreat", "build", "disband"):
        assert seen[action, "succeeded"] > 10


def test_a_course_is_the_replay_of_its_moves():
    for course in COURSES:
        chart = replay(course.moves, RULES, standard()).chart
        for year, counts in enumerate(course.chart, 1901):
            assert counts == [chart[power].get(year, 0) for power in standard().powers]
