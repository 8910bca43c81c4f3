"""The funnel from acquisition to referral."""

from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.methods import funnel
from consultor.rules.analyses.report import Report

STAGES = {
    "acquisition": "Aquisição",
    "activation": "Ativação",
    "retention": "Retenção",
    "revenue": "Receita",
    "referral": "Indicação",
}


def compute(inputs: Inputs, report: Report) -> None:
    funnel.measure(inputs, report, STAGES)
