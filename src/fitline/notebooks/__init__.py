"""Render a notebook's outputs for its page, and build its download."""

lazy from fitline.notebooks.ipynb import build_ipynb
lazy from fitline.notebooks.outputs import render_cell_outputs

__all__ = ["build_ipynb", "render_cell_outputs"]
