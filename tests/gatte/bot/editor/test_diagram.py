from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from gatte.bot.editor.rules.diagram import HEIGHT, WIDTH, Item, draw

columns = st.recursive(
    st.lists(st.builds(Item, st.none(), is_last=st.booleans()), max_size=2),
    lambda inner: st.lists(
        st.builds(lambda yes, no: Item(None, [("sim", yes), ("não", no)]), inner, inner), max_size=2
    ),
    max_leaves=12,
)


@given(columns)
def test_boxes_stay_inside_the_drawing_and_off_each_other(items):
    drawing = draw(items)
    for x, y, _ in drawing.boxes:
        assert 0 <= x <= drawing.width - WIDTH
        assert 0 <= y <= drawing.height - HEIGHT
    for one, other in combinations(drawing.boxes, 2):
        assert abs(one[0] - other[0]) > WIDTH or abs(one[1] - other[1]) > HEIGHT


def test_no_arrow_leads_on_from_where_every_way_has_ended():
    end = Item("end", is_last=True)
    drawing = draw([Item("if", [("sim", [end]), ("não", [end])]), end])
    assert sum(has_arrow for _, has_arrow in drawing.lines) == 2
