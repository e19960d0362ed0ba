# shellcheck shell=bash
# Installs what the build and the tests need, inside the checkout. Sourced by ./dev, which sets $root.

mkdir -p "${BIFOLIO_DEPS:=${root:?}/.deps}"
BIFOLIO_DEPS=$(cd "$BIFOLIO_DEPS" && pwd -P)
export BIFOLIO_DEPS
export PATH="$BIFOLIO_DEPS/python/bin:$BIFOLIO_DEPS/conda/bin:$BIFOLIO_DEPS/tools/bin:$PATH"
unset PYTHONPATH PYTHONHOME # They describe another Python, such as the one that pip builds with.
export UV_SYSTEM_CERTS=1
export CCACHE_DIR="$BIFOLIO_DEPS/ccache" CCACHE_BASEDIR="$root" CCACHE_DEPEND=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

# once FILE COMMAND...: runs the command unless it has succeeded for this content of the file.
once() {
  local stamp
  stamp="$BIFOLIO_DEPS/stamps/$(cksum <"$1" | tr ' ' -)"
  [[ -e $stamp ]] && return
  echo "Installing what ${1#"$root"/} lists" >&2
  "${@:2}" >&2
  mkdir -p "${stamp%/*}"
  touch "$stamp"
}

fetch_micromamba() {
  local platform sha256 target="$BIFOLIO_DEPS/micromamba"
  case "$(uname -sm)" in
    "Linux x86_64") platform=linux-64 sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3 ;;
    *) echo "Install micromamba, mamba or conda, then run this again." >&2 && return 1 ;;
  esac
  if [[ ! -x $target ]]; then
    curl -fsSL -o "$target.part" \
      "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-$platform" || return
    echo "$sha256  $target.part" | sha256sum --check --quiet >&2 || return
    chmod +x "$target.part" && mv "$target.part" "$target"
  fi
  echo "$target"
}

install_conda() {
  local prefix=$1 file=$2 conda
  conda=$(command -v micromamba || command -v mamba || command -v conda || fetch_micromamba)
  if [[ -d $prefix/conda-meta ]]; then
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$conda" env update --quiet --prefix "$prefix" --file "$file"
  else
    "$conda" env create --quiet --yes --prefix "$prefix" --file "$file"
  fi
}

# install_python FOLDER PIP-ARGUMENTS...: fills a virtual environment under .deps.
install_python() {
  uv venv --quiet --allow-existing --python "$BIFOLIO_DEPS/conda/bin/python" "$BIFOLIO_DEPS/$1"
  uv pip install --quiet --python "$BIFOLIO_DEPS/$1/bin/python" "${@:2}"
}

setup_build() {
  once "$root/environment.yml" install_conda "$BIFOLIO_DEPS/conda" "$root/environment.yml"
  once "$root/wheels.txt" uv pip install --quiet --python "$BIFOLIO_DEPS/conda/bin/python" --no-deps \
    --target "$BIFOLIO_DEPS/wheels" --requirement "$root/wheels.txt"
}

setup_tests() {
  setup_build
  once "$root/environment-dev.yml" install_conda "$BIFOLIO_DEPS/tools" "$root/environment-dev.yml"
  once "$root/tests/requirements.txt" install_python python --requirement "$root/tests/requirements.txt"
}
