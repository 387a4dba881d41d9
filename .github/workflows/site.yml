name: Site

on:
  pull_request:
  push:
    branches: [main]

# Snippets are code, so a pull request gets no more than this.
permissions:
  contents: read

concurrency:
  group: site-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      # An entry is used only while all that it depends on is unchanged.
      - uses: actions/cache@v6
        with:
          path: .cache
          key: fitline-${{ hashFiles('src/**', 'constraints.txt') }}-${{ github.sha }}
          restore-keys: fitline-${{ hashFiles('src/**', 'constraints.txt') }}-
      - run: .ci/run
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
