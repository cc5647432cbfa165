# Builds the executable and the C library in target/ARCH/. See docs/native.md.
#
#   make -C caps-native -j"$(nproc)" [ARCH="x86_64 aarch64 riscv64"]
#   make -C caps-native install [PREFIX=/usr/local] [DESTDIR=...] [ARCH=one]

ARCH ?= $(shell uname -m)
PREFIX ?= /usr/local
MVN ?= $(or $(shell command -v mvn),./mvnw)

OWN := src/main/c
JAVA_C := target/c
VERSION = $(shell cat $(JAVA_C)/version)
# Thousands of small files compile sooner as a few large ones, each with the files that a pattern picks.
UNITS := jdk input engine rest runtime
jdk_FILES := -E '^(classes/(java|com/jcraft|org/teavm|org/pmucaps/(nojvm|teavm|text|rules))|arrays|primitives)/'
input_FILES := '^classes/org/pmucaps/input/'
engine_FILES := -E '^classes/org/pmucaps/(engine|drivers|facts|fixes|machine|model)/'
rest_FILES := -P '^classes/(?!java/|com/jcraft/|org/teavm/|org/pmucaps/(nojvm|teavm|text|rules|input|engine|drivers|facts|fixes|machine|model)/)'
runtime_FILES := -P '^(?!(date|fiber|file|log)\.c)[^/]*$$'
FLAGS := -D_GNU_SOURCE -fPIC -fvisibility=hidden -iquote $(OWN)
OWN_FLAGS = -std=gnu11 -O2 -Wall -Wextra -Wno-unused-parameter -iquote $(JAVA_C) -DPMUCAPS_VERSION='"$(VERSION)"'
# Java's numbers wrap round, and its objects are all void*. Its exceptions need no unwinding.
JAVA_FLAGS := -std=gnu11 -O1 -w -fwrapv -fno-strict-aliasing -ffp-contract=off \
  -fno-asynchronous-unwind-tables -fno-unwind-tables -iquote $(JAVA_C) -include $(OWN)/translated.h
# Most of the time goes there.
jdk_FLAGS := -O2
# So that the linker can drop what would print, abort or change the locale.
runtime_FLAGS := -ffunction-sections

.PHONY: all install clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(foreach arch,$(ARCH),$(addprefix target/$(arch)/,pmucaps libpmucaps.so libpmucaps.a))

$(JAVA_C)/version: $(shell find ../pom.xml ../*/pom.xml ../rules $(addprefix ../caps-,$(addsuffix /src/main,core cli teavm native)) -path '*/main/c' -prune -o -print)
	rm -rf $(JAVA_C)
	cd .. && $(MVN) --batch-mode --quiet -Dquick -Dmaven.test.skip -Pnative package

$(JAVA_C)/unit-%.c: $(JAVA_C)/version
	grep $($*_FILES) $(JAVA_C)/all.txt | sed 's/.*/#include "&"/' >$@

# The rules for one architecture, whose tools have Debian's names unless it is this machine's.
define rules
$1_TOOLS := $(if $(filter $1,$(shell uname -m)),,$1-linux-gnu-)
$1_SHARED := $(UNITS:%=target/$1/unit-%.o) target/$1/java.o target/$1/host.o target/$1/library.o

target/$1/unit-%.o: $(JAVA_C)/unit-%.c $(OWN)/translated.h
	@mkdir -p $$(@D)
	$$($1_TOOLS)gcc $(FLAGS) $(JAVA_FLAGS) $$($$*_FLAGS) -c -o $$@ $$<

target/$1/%.o: $(OWN)/%.c $(wildcard $(OWN)/*.h) $(JAVA_C)/version
	@mkdir -p $$(@D)
	$$($1_TOOLS)gcc $(FLAGS) $$(OWN_FLAGS) -c -o $$@ $$<

target/$1/pmucaps: target/$1/main.o $$($1_SHARED)
	$$($1_TOOLS)gcc -static -s -Wl,--gc-sections -o $$@ $$^ -lm

# For the tests.
target/$1/many-runs: src/test/c/many_runs.c $$($1_SHARED)
	$$($1_TOOLS)gcc -iquote $(OWN) $$(OWN_FLAGS) -static -s -Wl,--gc-sections -o $$@ $$^ -lm

# One object with what the API reaches, in which every other name is local.
target/$1/libpmucaps.o: $$($1_SHARED)
	$$($1_TOOLS)ld -r --gc-sections -u pmucaps_load -o $$@ $$^
	$$($1_TOOLS)objcopy --wildcard --keep-global-symbol='pmucaps_*' $$@
	$$($1_TOOLS)strip --strip-unneeded $$@

target/$1/libpmucaps.a: target/$1/libpmucaps.o
	$$($1_TOOLS)ar Drcs $$@ $$<

# It is never unloaded, since its heap could not be given back.
target/$1/libpmucaps.so: target/$1/libpmucaps.o
	$$($1_TOOLS)gcc -shared -s -Wl,-soname,libpmucaps.so.0,-z,defs,-z,nodelete -o $$@ $$< -lm -lpthread
endef
$(foreach arch,$(ARCH),$(eval $(call rules,$(arch))))

install: all
	install -D target/$(ARCH)/pmucaps '$(DESTDIR)$(PREFIX)/bin/pmucaps'
	install -D -m 644 $(OWN)/pmucaps.h '$(DESTDIR)$(PREFIX)/include/pmucaps.h'
	install -D -m 644 target/$(ARCH)/libpmucaps.a '$(DESTDIR)$(PREFIX)/lib/libpmucaps.a'
	install -D -m 644 target/$(ARCH)/libpmucaps.so '$(DESTDIR)$(PREFIX)/lib/libpmucaps.so.0'
	ln -sf libpmucaps.so.0 '$(DESTDIR)$(PREFIX)/lib/libpmucaps.so'
	mkdir -p '$(DESTDIR)$(PREFIX)/lib/pkgconfig'
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|' $(OWN)/pmucaps.pc.in >'$(DESTDIR)$(PREFIX)/lib/pkgconfig/pmucaps.pc'

clean:
	rm -rf target
