"""The page and the JavaScript module: their sources, their bundles and their export."""
