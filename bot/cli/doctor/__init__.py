"""`whoworked doctor`."""
