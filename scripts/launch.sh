# shellcheck shell=sh
# Sourced by each launcher. It sets $binary to the program of the launcher's name:
# the prebuilt one in libexec/ or bin/, or else one in the user's cache, since the plugin's
# folder may be read-only. The hook comes through here, so this forks nothing.

name=${0##*/}
case $0 in
/*/scripts/"$name") root=${0%/scripts/*} ;;
*) root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd) ;;
esac
built=${ESB_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/extract-system-blueprint}/bin$root
binary=$root/libexec/$name
[ -x "$binary" ] || binary=$root/bin/$name
[ -x "$binary" ] || binary=$built/$name

# build NAME... compiles beside the cache and then renames, so that no one runs half a file.
build() (
  if ! command -v go >/dev/null || [ ! -f "$root/go.mod" ]; then
    echo "$name: $root has no prebuilt $name that works here, and there is no way to build it" >&2
    echo "next: install the plugin from a release archive, or from a clone with Go 1.26 or later on PATH" >&2
    exit 1
  fi
  echo "$name: building into $built; the first time takes a few minutes" >&2
  mkdir -p "$built" && built=$(cd "$built" && pwd) && work=$(mktemp -d "$built/build.XXXXXX") || exit 1
  trap 'rm -rf "$work"' EXIT
  if [ -n "${confined:-}" ]; then
    writable "$(go env GOCACHE)" || export GOCACHE="$confined/go-build"
    # Modules that are already there need no download, and so no writing.
    GOWORK=off GOPROXY=off go list -C "$root" -deps "./$name" >/dev/null 2>&1 || writable "$(go env GOMODCACHE)" ||
      export GOMODCACHE="$confined/go-mod" GOFLAGS="${GOFLAGS:-} -modcacherw"
  fi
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

writable() { mkdir -p "$1" 2>/dev/null && probe=$(mktemp "$1/probe.XXXXXX" 2>/dev/null) && rm "$probe"; }

# confine moves the build among the temporary files, where Claude Code's Bash sandbox lets us write.
confine() {
  confined=${TMPDIR:-/tmp}/extract-system-blueprint-$(id -u)
  mkdir -m 700 "$confined" 2>/dev/null
  if [ -z "$(find "$confined" -prune -type d -user "$(id -u)" -perm 700)" ]; then
    echo "$name: neither $built nor $confined is a folder that this user alone may write to" >&2
    echo "next: set ESB_CACHE_DIR to one that is" >&2
    exit 1
  fi
  built=$confined/bin$root
  binary=$built/$name
}

# launch also builds the guard, so that it is there before a run can begin.
launch() {
  if outdated && ! writable "$built"; then
    confine
  fi
  if outdated; then
    build "$name" pre-fetch-guard || exit 1
  fi
  exec "$binary" "$@"
}
