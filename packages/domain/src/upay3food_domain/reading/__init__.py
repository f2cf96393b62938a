"""The reading room: from a page to a proved quote, and from quotes to prices."""
