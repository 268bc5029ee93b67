"""Pictures, plots and notebook display. None of it needs pyglet or a screen.

A picture is made in stages: `story` chooses the boards, `subject` the cells worth seeing, `framing` fits
those to pixels, `scene` lays out each board, and `raster` or `vector` paints it. A plot goes from `curve`
(the numbers) through `chart` (the layout) to `plot` (matplotlib) or `vector_chart` (SVG, for notebooks).
"""
