"""The parts of the Council page."""
