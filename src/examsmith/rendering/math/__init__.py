"""Formulas. Each is checked and read once, as MathML; Typst and Unicode are written from that."""
