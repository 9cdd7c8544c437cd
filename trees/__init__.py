"""The shipped trees, installed as `treebuild.trees`."""
