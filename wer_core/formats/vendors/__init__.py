"""Vendors' JSON. Each `read` takes the file's top-level objects, and returns None unless they are its vendor's."""
