"""Relations in the sources, the events that they join, and the graph of them all."""
