"""One file a page. What they share is in `widgets`."""
