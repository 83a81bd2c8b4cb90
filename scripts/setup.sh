# Finds or installs what the other scripts need. They source it; it runs on macOS's bash 3.2 too.
# Tools and build output go into one cache folder, outside the checkout.
# shellcheck shell=bash

set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
CACHE=${LIENZO_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/lienzo}
# Cargo tells fresh from stale by file times, so two checkouts must not share a folder.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$CACHE/target-$(printf %s "$ROOT" | cksum | cut -d ' ' -f 1)}

RUST_VERSION=1.96.0
OLDEST_RUST_MINOR=94
WASM=wasm32-unknown-unknown
NODE_VERSION=22.20.0
TRUNK_VERSION=0.21.14
CARGO_LEPTOS_VERSION=0.3.11

say() { printf '==> %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

# Puts a tool of the cache first on PATH, if it is there.
use_cached() { [ -x "$CACHE/$1/bin/$2" ] && PATH=$CACHE/$1/bin:$PATH; }

from_conda() {
  local folder=$1
  shift
  micromamba create --quiet --yes --prefix "$CACHE/$folder" --channel conda-forge "$@" >&2
}

from_debian() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive \
    sh -c 'apt-get update -qq && apt-get install -y -qq "$@" >/dev/null' sh "$@" >&2
}

# Unoptimised, because that builds several times sooner and these tools do little work.
from_crates() {
  local folder=$1
  shift
  (cd / && CARGO_TARGET_DIR=$CACHE/building cargo install --quiet --root "$CACHE/$folder" \
    --debug --config profile.dev.debug=false "$@")
  rm -rf "${CACHE:?}/building"
}

rust_is_recent() { has rustc && [ "$(rustc --version | cut -d . -f 2)" -ge $OLDEST_RUST_MINOR ]; }
rust_is_ready() { rust_is_recent && [ -d "$(rustc --print target-libdir --target $WASM)" ]; }

need_rust() {
  if ! has cc || ! has c++; then
    has apt-get || fail "A C and C++ compiler is needed. On macOS, run: xcode-select --install"
    say "Installing a C and C++ compiler (about a minute)"
    from_debian build-essential
  fi
  if rust_is_ready || use_cached rust cargo; then
    return
  elif has micromamba; then
    say "Installing Rust $RUST_VERSION with its wasm target (under a minute)"
    from_conda rust rust=$RUST_VERSION rust-std-$WASM=$RUST_VERSION
    use_cached rust cargo
  elif ! has rustup; then
    fail "Rust 1.$OLDEST_RUST_MINOR or later is needed, with the $WASM target. See https://rustup.rs"
  elif rust_is_recent; then
    say "Installing Rust's wasm target (under a minute)"
    rustup target add $WASM >&2
  else
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
    rust_is_ready 2>/dev/null && return
    say "Installing Rust $RUST_VERSION beside yours (about two minutes)"
    rustup toolchain install $RUST_VERSION --target $WASM >&2
  fi
}

need_rust_linters() {
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 && return
  say "Installing clippy and rustfmt (under a minute)"
  rustup component add clippy rustfmt >&2
}

# The command must be of exactly the library's version.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' "$ROOT/Cargo.lock")
  use_cached "wasm-bindgen-$version" wasm-bindgen && return
  say "Installing wasm-bindgen $version (about three minutes)"
  from_crates "wasm-bindgen-$version" --config profile.dev.opt-level=1 --bin wasm-bindgen "wasm-bindgen-cli@$version"
  use_cached "wasm-bindgen-$version" wasm-bindgen
}

need_cargo_leptos() {
  need_wasm_bindgen
  use_cached cargo-leptos-$CARGO_LEPTOS_VERSION cargo-leptos && return
  say "Installing cargo-leptos $CARGO_LEPTOS_VERSION (about six minutes)"
  from_crates cargo-leptos-$CARGO_LEPTOS_VERSION --locked --features no_downloads cargo-leptos@$CARGO_LEPTOS_VERSION
  use_cached cargo-leptos-$CARGO_LEPTOS_VERSION cargo-leptos
}

need_trunk() {
  need_wasm_bindgen
  if has trunk || use_cached trunk trunk; then
    return
  elif has micromamba; then
    say "Installing Trunk (under a minute)"
    from_conda trunk trunk=$TRUNK_VERSION
  else
    say "Installing Trunk (about five minutes)"
    from_crates trunk --locked trunk@$TRUNK_VERSION
  fi
  use_cached trunk trunk
}

# A cargo subcommand that only checks, ready-made where conda-forge can be reached.
need_checker() {
  local name=$1 version=$2
  if has "$name" || use_cached "$name-$version" "$name"; then
    return
  elif has micromamba; then
    say "Installing $name (under a minute)"
    from_conda "$name-$version" "$name=$version"
  else
    say "Installing $name (a few minutes)"
    from_crates "$name-$version" --locked "$name@$version"
  fi
  use_cached "$name-$version" "$name"
}

need_node() {
  has node && [ "$(node -p 'parseInt(process.versions.node)')" -ge "${NODE_VERSION%%.*}" ] && return
  use_cached node node && return
  say "Installing Node.js ${NODE_VERSION%%.*} (under a minute)"
  if has micromamba; then
    from_conda node "nodejs=${NODE_VERSION%%.*}"
  else
    local build
    build=node-v$NODE_VERSION-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m | sed 's/x86_64/x64/;s/aarch64/arm64/')
    has curl || from_debian curl ca-certificates
    mkdir -p "$CACHE/node"
    curl --fail --silent --show-error "https://nodejs.org/dist/v$NODE_VERSION/$build.tar.gz" |
      tar -xz --strip-components 1 -C "$CACHE/node"
  fi
  use_cached node node
}

need_browser_tests() {
  need_node
  if [ ! "$ROOT/end2end/node_modules/.package-lock.json" -nt "$ROOT/end2end/package-lock.json" ]; then
    say "Installing the browser tests' packages (under a minute)"
    npm --prefix "$ROOT/end2end" ci --no-audit --no-fund >&2
  fi
  if [ -n "${LIENZO_CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome; then
    return
  elif has apt-get; then
    say "Installing Chromium (about two minutes)"
    from_debian chromium
  else
    say "Installing Playwright's Chromium, unless it is there (about a minute)"
    npm --prefix "$ROOT/end2end" exec playwright install chromium >&2
  fi
}

# Programs that take notifications and mail. Debian 12 has neither, so without conda-forge their tests are left out.
need_receivers() {
  if use_cached receivers ntfy || ! has micromamba; then
    return 0
  fi
  say "Installing ntfy and Mailpit (under a minute)"
  from_conda receivers ntfy=2.21.0 mailpit=1.30.1
}

postgres_folder() { find /usr/lib/postgresql/*/bin -name initdb 2>/dev/null | sort -V | tail -n 1 | xargs -r dirname; }

# PostgreSQL refuses to run as root.
as_postgres() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

# Starts a PostgreSQL that ends with the script, and names it in LIENZO_TEST_POSTGRES_URL.
start_postgres() {
  if [ -z "$(postgres_folder)" ]; then
    say "Installing PostgreSQL (about a minute)"
    from_debian postgresql
  fi
  local port
  pg_bin=$(postgres_folder)
  pg_data=$(as_postgres env TMPDIR=/tmp mktemp -d)
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
  as_postgres "$pg_bin/initdb" --pgdata "$pg_data" --username lienzo --auth trust --encoding UTF8 --no-locale >/dev/null
  trap 'as_postgres "$pg_bin/pg_ctl" --pgdata "$pg_data" --mode immediate stop >/dev/null; rm -rf "$pg_data"' EXIT
  as_postgres "$pg_bin/pg_ctl" --pgdata "$pg_data" --log "$pg_data/log" --wait start \
    --options "-F -p $port -k $pg_data -c listen_addresses=127.0.0.1" >/dev/null
  export LIENZO_TEST_POSTGRES_URL=postgres://lienzo@127.0.0.1:$port/postgres
}
