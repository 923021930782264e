"""LaTeX manuscripts. A citation becomes "[@key, p. 2]" and a footnote "[^1]", so that the text keeps them by itself."""
