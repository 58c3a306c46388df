# A tag such as v0.3.0 makes a release with the page attached, so that a teacher needs no clone.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - run: npm run build:page
      - run: cp dist/index.html exitcast.html
      - run: gh release create "$GITHUB_REF_NAME" exitcast.html --notes "Download exitcast.html, and open it in your browser."
        env:
          GH_TOKEN: ${{ github.token }}
