"""What was seen before: observations, menus and the comparisons made from them."""
