from pachai.models.conversations import Conversation
from pachai.models.products import Membership, Product
from pachai.models.verdicts import Verdict

__all__ = ["Conversation", "Membership", "Product", "Verdict"]
