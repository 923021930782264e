"""The part of the Review page at which a person signs off the claims."""
