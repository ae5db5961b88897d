"""Practice that is scheduled by trap, in the terminal and on a web page."""
