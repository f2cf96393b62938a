"""Labels, URL hints and class names, as tables by language and by site."""
