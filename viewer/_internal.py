"""What the command needs of the viewer besides its public names. It loads no drawing library."""

from hashlife.viewer._pictures.checks import PLOT_SIZE
from hashlife.viewer._pictures.plot import save_plot
from hashlife.viewer._scene.palette import PALETTES
from hashlife.viewer._view import view_under_rule

__all__ = ["PALETTES", "PLOT_SIZE", "save_plot", "view_under_rule"]
