"""The parts of the Evidence graph page."""
