# shellcheck shell=sh
# Sourced by each launcher. It sets $binary to the program of the launcher's name:
# the prebuilt one in bin/, or else one in the user's cache, since the plugin's
# folder may be read-only. The hook comes through here, so this forks nothing.

name=${0##*/}
case $0 in
/*/scripts/"$name") root=${0%/scripts/*} ;;
*) root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd) ;;
esac
built=${ESB_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/extract-system-blueprint}/bin$root
binary=$root/bin/$name
[ -x "$binary" ] || binary=$built/$name

# build NAME... compiles beside the cache and then renames, so that no one runs half a file.
build() (
  if ! command -v go >/dev/null || [ ! -f "$root/go.mod" ]; then
    echo "$name: there is no $root/bin/$name, and no way to build it" >&2
    echo "next: install the plugin from a release archive, or from a clone with Go 1.26 or later on PATH" >&2
    exit 1
  fi
  echo "$name: building into $built; the first time takes a few minutes" >&2
  mkdir -p "$built" && built=$(cd "$built" && pwd) && work=$(mktemp -d "$built/build.XXXXXX") || exit 1
  trap 'rm -rf "$work"' EXIT
  for program; do
    CGO_ENABLED=0 GOWORK=off GOOS='' GOARCH='' go build -C "$root" -buildvcs=false -o "$work/" "./$program" </dev/null >&2 || exit 1
  done
  mv -f "$work"/* "$built/"
)

# outdated says whether a build of ours is missing, or older than the source.
outdated() {
  [ "$binary" = "$built/$name" ] || return 1
  [ ! -x "$binary" ] || [ -n "$(find "$root/go.mod" "$root/internal" "$root/schemas" "$root/$name" -type f -newer "$binary" 2>/dev/null)" ]
}

# launch also builds the guard, so that it is there before a run can begin.
launch() {
  if outdated; then
    build "$name" pre-fetch-guard || exit 1
  fi
  exec "$binary" "$@"
}
