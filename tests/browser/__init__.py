"""A package, so that the server and its models are released when these tests end."""
