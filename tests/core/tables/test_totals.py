import pytest


@pytest.mark.parametrize(
    ("lines", "left_out"),
    [
        ("item;valor|A;10|B;20|Total;30", [4]),
        ("item;valor|A;10|B;20|TOTAL GERAL:;R$ 30,00", [4]),
        ("item;valor|Total;30|A;10|B;20", [2]),
        ("item;valor|A;10|B;20|Subtotal;30|C;5|Subtotal;5|Total;35", [4, 6, 7]),
        ("item;valor|A;10|B;20|Total;30|C;5|D;1|Total;6", [4, 7]),
        ("item;valor|A;10|B;20|;30", [4]),
        ("uf;item;valor|SP;A;1|SP;B;2|SP Total;;3|RJ;A;4|Total RJ;;4|Total Geral;;7", [4, 6, 7]),
        ("uf;item;valor|SP;A;1|SP;B;2|SP;Total;3|RJ;A;4|RJ;Total;4", [4, 6]),
        ("id;valor|1;10|2;20|Total;30", [4]),
        ("dia;valor|13/01/2026;10|14/01/2026;20|Total do mês;30", [4]),
        ("nome;cidade|Ana;Natal|Bia;Recife|Total: 2 clientes;", [4]),
        ("item;valor|Correios;10|Total Express;10|Jadlog;5|Total;25", [5]),
        ("item;valor|Correios;10|Jadlog;5|Total Express;40", []),
        ("item;valor|Correios;10|Jadlog;5|Total Express;15|Total Express;7|Total Express;1", []),
        ("item;uf;valor|Correios;SP;10|Jadlog;RJ;5|Total Express;SP;15", []),
        ("item;perda;valor|A;Parcial;10|B;Total;10|C;Parcial;3|D;Total;7", []),
        ("perda;valor|Total;10|Parcial;4|Total;7|Parcial;1", []),
        ("item;valor|A;10|B;20|;7", []),
        ("nome;cidade|Ana;Natal|Total Express;", []),
    ],
)
def test_totals_are_left_out_and_categories_stay(table_of, lines, left_out):
    table = table_of(lines.replace("|", "\n"))
    assert [row.row for row in table.excluded] == left_out
    assert table.cells.height == lines.count("|") - len(left_out)
    assert not any("não confere" in note for note in table.notes)


def test_a_total_that_differs_from_our_sum_gives_both(table_of):
    table = table_of("item;valor\nA;1.000,50\nB;20\nTotal;1.100,00\n")
    assert table.cells.height == 2
    assert "informa 1.100,00, mas a soma é 1.020,50" in table.notes[0]
