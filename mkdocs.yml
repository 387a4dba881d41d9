site_name: Fitline
site_description: A course on linear regression, in which every number and formula is checked.
# For an edit link on each page, set repo_url, and `edit_uri: edit/main/docs/`.
strict: true
# A directory has no index page when the site is opened from disk.
use_directory_urls: false
# The sources of our scripts, and what Material ships for debugging or for other languages.
exclude_docs: |
  /assets/scripts/
  /assets/javascripts/lunr/
  /assets/javascripts/workers/
  /assets/images/favicon.png
  /assets/stylesheets/palette.*
  *.map
  __pycache__/

nav:
  - Start here: index.md
  - Essentials: essentials.md
  - The stage:
      - A0 The calculus you need: stage/calculus.md
      - A1 The model: stage/model.md
      - A2 Deriving the line: stage/deriving.md
      - A3 Scoring the line: stage/scoring.md
      - A4 RSE and degrees of freedom: stage/rse.md
      - Flexibility: stage/flexibility.md
      - A5 Reading guide: stage/reading.md
      - A6 Stage test: stage/test.md
  - Practice:
      - Drills: practice/drills.md
      - Reading plots: practice/plots.md
      - Mock paper A: practice/mock-a.md
      - Mock paper B: practice/mock-b.md
      - Fit your own data: practice/own-data.md
      - The stage in NumPy: notebooks/stage_in_numpy.py
      - Your progress: practice/progress.md
  - Beyond the stage:
      - B1 Assumptions: beyond/assumptions.md
      - B2 Maximum likelihood: beyond/likelihood.md
      - B3 Reading regression output: beyond/output.md
      - B4 Case study: beyond/case-study.md
      - B5 A whole analysis: notebooks/real_data.py
      - B6 Regression through the origin: beyond/origin.md
  - More than one predictor:
      - C1 Multiple regression: multiple/matrices.md
      - C2 Categories and interactions: multiple/categories.md
      - C3 Curves and cross-validation: multiple/curves.md
      - C4 Collinearity: multiple/collinearity.md
  - Reference:
      - Formula sheet: reference/formulas.md
      - Notation: reference/notation.md
      - Tables of t and F: reference/tables.md
      - Glossary: reference/glossary.md
      - How this course is checked: reference/checked.md

theme:
  name: material
  custom_dir: overrides
  font: false
  favicon: assets/logo.svg
  logo: assets/logo.svg
  features:
    - content.action.edit
    - content.code.copy
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/white-balance-sunny, name: Switch to light }

extra_css:
  - assets/styles/site.css

extra:
  generator: false

hooks:
  - hooks/search.py

plugins:
  - fitline:
      glossary: reference/glossary.md
      cover: assets/cover.svg
      handouts:
        essentials: { page: essentials.md }
        stage: { page: stage/test.md, scope: section }
        formulas: { page: reference/formulas.md, layout: sheet }
        test: { page: stage/test.md, layout: exam }
        mock-a: { page: practice/mock-a.md, layout: exam }
        mock-b: { page: practice/mock-b.md, layout: exam }
      # Each has a macro in overrides/widgets.html.
      widgets:
        beat-the-line: { inputs: [x, y] }
        drag-points: { inputs: [x, y] }
        likelihood: { inputs: [x, y] }
        polynomial-degree: { inputs: [x, y, x_test, y_test] }
        draw-samples: { inputs: [x, beta0, beta1, sigma] }
        regression-plane: { inputs: [x1, x2, y] }
        own-data: { snippet: five_points, inputs: [x, y] }
      vendor: [mathml-font]
      # A page gets these files only if its HTML holds the text before them.
      assets:
        "data-widget=": [assets/scripts/explore/widgets.js, assets/styles/explore.css]
        'data-app="own-data"': [assets/scripts/explore/own-data.js, assets/styles/explore.css, assets/styles/own-data.css]

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - smarty: { smart_dashes: false, smart_ellipses: false }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
  - toc:
      permalink: "#"
      permalink_title: Link to this section
      slugify: !!python/name:fitline.markdown.slugs.slugify
