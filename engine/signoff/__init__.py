"""A person's sign-off of an audit: decisions, how they follow a changing draft, and the record of it all."""
