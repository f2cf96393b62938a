"""Every sentence of the Python apps. Once this is imported, `str()` of a message or an error uses them."""

from upay3food_domain.message import Message
from upay3food_messages.catalogue import in_language, language, say, sentence_of

__version__ = "0.1.0"
__all__ = ["in_language", "language", "say"]

Message.wording = sentence_of
