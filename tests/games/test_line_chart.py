from hypothesis import given
from hypothesis import strategies as st

from games.line_chart import Series, line_chart


def test_a_line_runs_from_the_left_edge_to_the_right_on_a_round_scale():
    chart = line_chart([0, 1, 2], [Series("Ann Lee", [0, 4, 9])])
    assert [words for _, words in chart.up] == ["0", "2", "4", "6", "8", "10"]
    assert (chart.strokes[0].path, chart.strokes[0].tag) == ("M0,100 50,60 100,10", "Ann")


def test_ranks_have_first_place_at_the_top_and_the_last_at_the_foot():
    chart = line_chart([1, 2], [Series("Ann", [26, 1]), Series("Bo", [1, 26], faint=True)], ranks=True)
    assert chart.up == [("0", "1"), ("36", "10"), ("76", "20"), ("100", "26")]
    assert ([each.path for each in chart.strokes], chart.background) == (["M0,100 100,0"], "M0,0 100,100")


def test_an_unknown_value_leaves_a_gap_and_is_not_drawn_as_0():
    (stroke,) = line_chart(range(5), [Series("Ann", [0, 5, None, 5, None])]).strokes
    assert (stroke.path, stroke.dots) == ("M0,100 25,0", [("0", "100"), ("25", "0"), ("75", "0")])


def test_the_names_of_lines_that_end_level_do_not_overlap():
    chart = line_chart([1, 2], [Series(name, [5, 0]) for name in "ABC"])
    assert [each.tag_at for each in chart.strokes] == ["84", "92", "100"]


def test_one_step_or_no_value_is_no_chart():
    assert line_chart([1], [Series("Ann", [3])]) is None
    assert line_chart([1, 2], [Series("Ann", [None, None])]) is None


@given(st.lists(st.integers(-5000, 5000), min_size=2, max_size=20))
def test_every_point_is_inside_the_plot(values):
    (stroke,) = line_chart(values, [Series("Ann", values)]).strokes
    assert len(stroke.dots) == len(values)
    assert all(0 <= float(place) <= 100 for dot in stroke.dots for place in dot)
