# One non-recursive build. Each folder lists its own files in its module.am.

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/tools -DPKGDATADIR='"$(pkgdatadir)"' \
	$(DEPS_CFLAGS) $(CHECK_CFLAGS)
# Fused multiply-add would make a seed play different games on different processors.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -Wall -Wextra -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes $(WERROR)
ARFLAGS = cr
LDADD = libxsapper.a $(DEPS_LIBS) -lm

noinst_LIBRARIES = libxsapper.a
libxsapper_a_SOURCES =

bin_PROGRAMS = xsapper
xsapper_SOURCES =
noinst_PROGRAMS =

dist_man_MANS = man/xsapper.1
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = completion/xsapper
dist_zshcompletion_DATA = completion/_xsapper

check_PROGRAMS = unit-tests
TESTS = unit-tests
unit_tests_SOURCES =
unit_tests_LDADD = $(LDADD) $(CHECK_LIBS)
AM_TESTS_ENVIRONMENT = XSAPPER_SOURCE='$(abs_srcdir)'; export XSAPPER_SOURCE;

EXTRA_DIST = README.md debian docs scripts setup.cfg templates tests/cli tests/conftest.py \
	tests/data tests/desktop tests/fuzz tests/install tests/newer tests/unit/test_check.py
# One by one, since the folder of that name in the build holds objects.
EXTRA_DIST += tools/bench-explain tools/bench-overlay tools/bench-play tools/bench-read \
	tools/capture tools/check-layout tools/harness tools/picture-overlay tools/picture-review \
	tools/score-pictures tools/soak tools/sweep tools/sweep-learn tools/sweep-unknown tools/train \
	tools/train-reader tools/tune-solver
CLEANFILES = .templates

include src/base/module.am
include src/board/module.am
include src/solver/module.am
include src/explain/module.am
include src/notation/module.am
include src/replay/module.am
include src/sim/module.am
include src/clone/module.am
include src/image/module.am
include src/vision/module.am
include src/render/module.am
include src/review/module.am
include src/desktop/module.am
include src/screen/module.am
include src/driver/module.am
include src/play/module.am
include src/overlay/module.am
include src/learn/module.am
include src/cli/module.am
include src/tours/module.am
include tools/module.am
include tests/game/module.am
include tests/unit/module.am

# A program run from the build tree finds the profiles through this link beside it.
all-local:
	$(AM_V_at)test -e .templates || { rm -f .templates && $(LN_S) '$(srcdir)/templates' .templates; }

# A clone is data: whatever lies under templates/ is installed, with no list to keep.
install-data-local:
	cd '$(srcdir)' && find templates -type d | while read -r folder; do \
		$(MKDIR_P) "$(DESTDIR)$(pkgdatadir)/$$folder" || exit; \
		find "$$folder" -maxdepth 1 -type f \
			-exec install -m 644 -t "$(DESTDIR)$(pkgdatadir)/$$folder" {} + || exit; \
	done

uninstall-local:
	(cd '$(srcdir)' && find templates -type f) | while read -r file; do \
		rm -f "$(DESTDIR)$(pkgdatadir)/$$file"; \
	done
	test ! -d '$(DESTDIR)$(pkgdatadir)' || find '$(DESTDIR)$(pkgdatadir)' -type d -empty -delete

dist-hook:
	chmod -R u+w '$(distdir)'
	find '$(distdir)' -name __pycache__ -prune -exec rm -rf {} +
