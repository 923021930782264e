"""Results as people and scripts take them away."""
