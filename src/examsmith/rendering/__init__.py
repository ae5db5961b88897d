"""Problems as pages: prose, formulas and figures in each format, and whole documents."""
