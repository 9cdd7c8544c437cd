"""What a long ranking runs on: its standings, its journal and a cluster."""
