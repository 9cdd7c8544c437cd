"""From the options, and the lists and past answers that they name, to a game."""
