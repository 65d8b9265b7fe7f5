name: Publish

# The site follows main. A version tag also gets a release with the files that teachers download.
on:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: compilers
          create-args: gxx=16 cmake=4.4 make
      - uses: actions/cache@v5
        with:
          path: ~/.cache/weightlab
          key: toolchain-${{ hashFiles('wasm/scripts/conda.ts') }}
      - run: npm test
        shell: bash -el {0}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: downloads
          path: dist/weightlab.*

  site:
    if: github.ref_type == 'branch'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: downloads
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" weightlab.html weightlab.js --clobber
