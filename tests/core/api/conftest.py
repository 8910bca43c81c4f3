from tests.core.api.calling import desk, gateway

__all__ = ["desk", "gateway"]
