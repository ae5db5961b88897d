from functools import partial

from examsmith.workers import Work, side_by_side


def test_each_work_gets_its_own_results_even_after_one_that_reads_too_few():
    keys, papers = ([partial(str.format, text, n) for n in range(3)] for text in ("key {}", "paper {}"))
    works = [Work(keys, next), Work.ready("sheets"), Work(papers, list)]
    assert list(side_by_side(works)) == ["key 0", "sheets", ["paper 0", "paper 1", "paper 2"]]
