# Publishes the image under the name in the repository variable IMAGE, such as REGISTRY/OWNER/loop-weaver.
# GitHub's own registry needs nothing more; another needs the secrets REGISTRY_USER and REGISTRY_TOKEN.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  image:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      packages: write
    env:
      NAME: ${{ vars.IMAGE }}
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v5
      - name: Build
        run: make -C containers IMAGE="${NAME:?Set the repository variable IMAGE}:${TAG#v}"
      - name: Publish
        env:
          REGISTRY_USER: ${{ secrets.REGISTRY_USER || github.actor }}
          REGISTRY_TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
        run: |
          docker login "${NAME%%/*}" --username "$REGISTRY_USER" --password-stdin <<< "$REGISTRY_TOKEN"
          docker push "$NAME:${TAG#v}"
