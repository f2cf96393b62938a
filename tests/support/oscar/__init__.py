"""A real django-oscar shop for tests. `shop.py` has the fixtures."""
