"""What a turn does when the plan has no action of its own."""

from consultor.rules import actions, router
from consultor.rules.actions import Action, Type
from consultor.rules.fields import Fields
from consultor.rules.kinds import Kind
from consultor.rules.phases import Phase


def _write(name: str) -> Action:
    return actions.Write(router.document(name))


def _map(style: str, deliver: str) -> Action:
    order = router.document(Kind.PROCESS_MAP, Fields({"style": style, "deliver": deliver}))
    return actions.Write(order, Type.DESIGN_PROCESS_MAP)


ONLY_LISTEN: tuple[Action, ...] = (actions.Collect(),)
BY_PHASE: dict[Phase, tuple[Action, ...]] = {
    Phase.ANAMNESE: (actions.Diagnose(), _write(Kind.ANAMNESIS), actions.ChangePhase(Phase.AS_IS)),
    Phase.AS_IS: (_map("as_is", "text"), actions.Analyze("pareto")),
    Phase.DIAGNOSTICO: (actions.ComputeKpis(), actions.Analyze("pareto"), _write(Kind.DIAGNOSIS)),
    Phase.TO_BE: (_map("to_be", "diagram"), actions.Analyze("what_if", type=Type.WHAT_IF)),
    Phase.PLANO: (_write(Kind.ACTION_PLAN), actions.UpdateKanban()),
    Phase.CONCLUIDO: ONLY_LISTEN,
}


def complete(planned: tuple[Action, ...], phase: Phase, *, is_aside: bool) -> tuple[Action, ...]:
    """`is_aside` marks a greeting or a question about existing work, which writes nothing."""
    if any(not isinstance(action, actions.Refused) for action in planned):
        return planned
    return planned + (ONLY_LISTEN if is_aside else BY_PHASE[phase])
