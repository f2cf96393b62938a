"""Reading a page: from its elements to its kind, its shop, its menu and a proved quote."""
