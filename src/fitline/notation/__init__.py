"""The notation that every course starts from, in the format of a file in snippets/notation/."""

# In merge order: a later module adds to the earlier ones, and overrides them.
NOTATION_MODULES = (
    "fitline.notation.summaries",
    "fitline.notation.regression",
    "fitline.notation.matrices",
)
