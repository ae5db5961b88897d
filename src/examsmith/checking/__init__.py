"""`examsmith check`: an author's reviewer for problem families."""
