"""From the textbook's problems (`problems`) to an answer with a certificate."""
