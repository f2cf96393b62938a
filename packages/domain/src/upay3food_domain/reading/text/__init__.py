"""Stage 1: what the buyer can see, in reading order, and the languages and regions that the page names."""
