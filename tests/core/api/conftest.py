from tests.core.api.calling import desk, fresh_limits, gateway

__all__ = ["desk", "fresh_limits", "gateway"]
