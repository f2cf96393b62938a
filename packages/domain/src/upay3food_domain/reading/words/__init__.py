"""What words, addresses and class names mean. Only the tables here hold a word or a site's name."""
