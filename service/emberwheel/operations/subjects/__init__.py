"""The declarations: a module to a subject, named as its folder is. Each has `HEADINGS`."""
