#!/bin/sh
# Sourced by ./pmucaps in a checkout: builds the jar when its sources have changed.
# shellcheck disable=SC2154 # the launcher sets root and cache

sources='pom.xml rules caps-core/pom.xml caps-core/src/main caps-cli/pom.xml caps-cli/src/main
  fixtures/pom.xml fixtures/src/main fixtures/sysfs'

# Folders count too: removing a file changes its folder.
is_fresh() {
  # shellcheck disable=SC2086 # a list of paths
  [ -f "$1" ] && [ -z "$(
    cd "$root" && find $sources -newer "$1" 2>&1
  )" ]
}

# Sets jar to an up-to-date build of the checkout. One that cannot be written to is built in a copy.
find_built_jar() {
  built=caps-cli/target/pmucaps.jar
  work=$root
  if [ ! -w "$root" ] && ! is_fresh "$root/$built"; then
    [ -n "$cache" ] || die "$root needs building, and neither it nor a cache folder can be written to"
    work=$cache/build-$(printf %s "$root" | cksum | cut -d ' ' -f 1)
  fi
  jar=$work/$built
  lock=$work/target/launcher.lock
  if ! is_fresh "$jar" || { [ -h "$lock" ] && [ -w "$work" ]; }; then
    require_java_17
    take_lock
    is_fresh "$jar" || build
    rm -f "$lock"
    trap - EXIT HUP INT TERM
  fi
}

# The lock is a link to the id of the process that holds it.
take_lock() {
  { mkdir -p "$work/target" && [ -w "$work/target" ]; } || die "cannot write to $work/target"
  until ln -s "$$" "$lock" 2>/dev/null; do
    if holder=$(readlink "$lock") && ! kill -0 "$holder" 2>/dev/null && [ ! -d "/proc/$holder" ]; then
      [ "$(readlink "$lock")" != "$holder" ] || rm -f "$lock" "$jar"
    elif [ -e "$lock" ] && [ ! -h "$lock" ]; then
      die "$lock is in the way"
    else
      sleep 1
    fi
  done
  trap 'rm -f "$jar" "$lock"' EXIT
  trap 'exit 2' HUP INT TERM
}

build() {
  say "building, which takes a minute the first time"
  log=$work/target/launcher.log
  started=$work/target/launcher.started
  : >"$started" || die "cannot write to $work/target"
  (
    if [ "$work" != "$root" ]; then
      for part in pom.xml mvnw .mvn LICENSE rules caps-core caps-cli fixtures; do
        rm -rf "${work:?}/$part"
      done
      # shellcheck disable=SC2086 # a list of paths
      (cd "$root" && tar -cf - mvnw .mvn LICENSE $sources) | (cd "$work" && tar -xf - && chmod -R u+w .) || exit
    fi
    cd "$work" || exit
    set -- --batch-mode --quiet -Dquick -Dmaven.test.skip --projects caps-cli --also-make package
    if [ ! -w "${HOME:-}" ]; then
      export MAVEN_USER_HOME="${cache:-$work/target}/maven"
      set -- "-Dmaven.repo.local=$MAVEN_USER_HOME/repository" "$@"
    fi
    if command -v mvn >/dev/null; then mvn "$@"; else sh ./mvnw "$@"; fi
  ) </dev/null >"$log" 2>&1 || {
    tail -n 40 "$log" >&2
    die "the build failed; it needs a JDK, not only a JRE, and Maven Central. Its log is $log"
  }
  # What was edited during the build is newer than this.
  touch -r "$started" "$jar"
}
