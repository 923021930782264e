"""Which passages should a sentence cite? Features, weights, threshold and gates."""
