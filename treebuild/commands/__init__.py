"""A module for each command of `treebuild`, with its function, its result's type and its text.

The command line calls a module's `printout` with the function's own arguments.
"""
