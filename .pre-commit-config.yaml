# Run `make` once, then `pre-commit install`.
repos:
  - repo: local
    hooks:
      - id: fitline
        name: Check every number and formula
        entry: .venv/bin/fitline check
        language: system
        files: ^(docs/|snippets/|src/|mkdocs\.yml)
        pass_filenames: false
      - id: ruff-check
        name: Lint Python
        entry: .venv/bin/ruff check --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: Format Python
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
