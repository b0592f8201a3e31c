AC_INIT([xsapper], [1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing: install the package pkg-config])])

dnl NEED(MODULE, DEBIAN-PACKAGE): notes a missing library, so that one run names them all.
AC_DEFUN([NEED], [
  AC_MSG_CHECKING([for $1])
  PKG_CHECK_EXISTS([$1],
    [AC_MSG_RESULT([yes]); modules="$modules $1"],
    [AC_MSG_RESULT([no]); missing="$missing $2"])])

modules=
missing=
NEED([x11 >= 1.7], [libx11-dev])
NEED([x11-xcb], [libx11-xcb-dev])
NEED([xcb-shm], [libxcb-shm0-dev])
NEED([xtst], [libxtst-dev])
NEED([xext], [libxext-dev])
NEED([xcomposite], [libxcomposite-dev])
NEED([xdamage], [libxdamage-dev])
NEED([xfixes], [libxfixes-dev])
NEED([xrandr], [libxrandr-dev])
NEED([xi], [libxi-dev])
NEED([cairo], [libcairo2-dev])
NEED([imlib2 >= 1.10], [libimlib2-dev])
NEED([gio-2.0], [libglib2.0-dev])
NEED([inih], [libinih-dev])
NEED([jansson], [libjansson-dev])
PKG_CHECK_MODULES([CHECK], [check], [], [missing="$missing check"])
AS_IF([test -n "$missing"],
  [AC_MSG_ERROR([libraries are missing; on Debian, install these packages:$missing])])
PKG_CHECK_MODULES([DEPS], [$modules])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_ARG_WITH([zsh-completion-dir],
  [AS_HELP_STRING([--with-zsh-completion-dir=DIR], [default: DATADIR/zsh/site-functions])],
  [zshcompletiondir=$withval], [zshcompletiondir='${datadir}/zsh/site-functions'])
AC_SUBST([zshcompletiondir])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
