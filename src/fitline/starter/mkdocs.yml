site_name: My course
# A directory has no index page when the site is opened from disk.
use_directory_urls: false
# Zensical converts a page again only if it, or one of these, has changed.
watch: [snippets]

nav:
  - Welcome: index.md
  - Fitting a line: lesson.md

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/white-balance-sunny, name: Switch to light }

plugins:
  - search
  - fitline

markdown_extensions:
  - fitline  # for Zensical, which runs no MkDocs plugin
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
  - toc: { permalink: true }
