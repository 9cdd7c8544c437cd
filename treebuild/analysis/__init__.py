"""Advice, game reviews and simple strategies."""
