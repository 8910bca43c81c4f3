"""Who comes, goes, is absent and performs."""

from consultor.rules.analyses.catalog.roles import (
    CANCELLED,
    CATEGORY,
    DATE,
    KEEP_STATUS,
    NUMBER,
    TEXT,
    role,
)
from consultor.rules.analyses.spec import Method, Param

TURNOVER = Method(
    "turnover",
    "Análise de rotatividade",
    "Rotatividade = [(admissões + desligamentos) ÷ 2] ÷ quadro médio do período",
    (
        role("hired", "data de admissão", DATE, "admissao, contratacao, hire, hired"),
        role(
            "left",
            "data de desligamento",
            DATE,
            "desligamento, demissao, rescisao, saida, exit, termination, left",
            blank=True,
        ),
    ),
    (Param("start", "Início do período", DATE), Param("end", "Fim do período", DATE), KEEP_STATUS),
    leaves_out=CANCELLED,
)
ABSENTEEISM = Method(
    "absenteeism",
    "Análise de absenteísmo",
    "Absenteísmo = horas perdidas ÷ horas programadas",
    (
        role(
            "hours_lost",
            "horas perdidas",
            NUMBER,
            "horas perdidas, hours lost, absenteeism, horas ausencia, horas falta, "
            "horas faltas, horas ausentes, absence hours, absent hours",
        ),
        role(
            "hours_scheduled?",
            "horas programadas",
            NUMBER,
            "programadas, previstas, scheduled, planejadas, contratadas",
        ),
        role(
            "group?",
            "setor ou turno",
            CATEGORY,
            "setor, turno, departamento, equipe, department, shift, team, motivo, reason",
            blank=True,
        ),
    ),
    (
        Param("hours_lost", "Horas perdidas", NUMBER),
        Param("hours_scheduled", "Total de horas programadas", NUMBER),
        KEEP_STATUS,
    ),
    needs_table=False,
    leaves_out=CANCELLED,
)
NINE_BOX = Method(
    "nine_box",
    "Matriz 9-box",
    "Quadrante = faixa de desempenho (baixa, média, alta) cruzada com a faixa de potencial",
    (
        role(
            "person",
            "pessoa",
            CATEGORY,
            "pessoa, nome, colaborador, funcionario, name, person, employee",
        ),
        role("performance", "nota de desempenho", TEXT, "desempenho, performance"),
        role("potential", "nota de potencial", TEXT, "potencial, potential"),
    ),
    (
        Param("performance_cuts", "Cortes de desempenho, como 2,5; 4", TEXT),
        Param("potential_cuts", "Cortes de potencial, como 2,5; 4", TEXT),
    ),
)
