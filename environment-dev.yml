# Linters and test clients. Building and running Bifolio needs only environment.yml.
name: bifolio-dev
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clangxx=22.1
  - nodejs=22
  - shellcheck=0.11
