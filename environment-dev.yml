# Linters and test clients. Building and running Bifolio needs only environment.yml.
name: bifolio-dev
channels:
  - conda-forge
  - nodefaults
dependencies:
  - actionlint=1.7
  - clang-tools=22.1
  - clangxx=22.1
  - docker-compose=5.5
  - nodejs=22
  - shellcheck=0.11
