"""Compiling and ranking, over the native core."""
