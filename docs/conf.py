"""Sphinx settings for the manual."""

from sklearn_keywords import __version__

project = "sklearn-keywords"
release = __version__
html_title = f"{project} {release}"
html_theme = "furo"
html_show_copyright = False

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
default_role = "code"

autodoc_typehints = "none"
autodoc_default_options = {
    "members": True,
    # They are scikit-learn's, and link to its own manual.
    "exclude-members": "get_metadata_routing, set_score_request",
}
napoleon_use_ivar = True
napoleon_use_rtype = False
strip_signature_backslash = True  # keeps the underscore that ends a fitted attribute
