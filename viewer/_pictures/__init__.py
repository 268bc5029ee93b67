"""Pictures, plots and notebook display. None of it needs pyglet or a screen.

A picture is made in stages: `series` chooses the boards, `region` the cells worth seeing, `framing` fits
those to pixels, `layout` places each board's tiles and labels, and `raster` or `vector` paints them. A plot
goes from `chart` (the points and ticks) to `plot` (matplotlib) or `vector_chart` (SVG, for notebooks).
"""
