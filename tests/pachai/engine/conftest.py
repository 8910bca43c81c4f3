from tests.pachai.members import guest, outsider, owner, talk

__all__ = ["guest", "outsider", "owner", "talk"]
