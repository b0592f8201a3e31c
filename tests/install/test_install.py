"""Each way of installing gives a program that plays a game with its sources gone. Needs root."""

import json
import os
import shutil
import subprocess

import pytest

from harness.desktop import BUILD, SOURCE

pytestmark = pytest.mark.timeout(900)

# These builds test the packaging, which optimisation would only slow down.
QUICK = "CFLAGS=-O0"


def run(command, folder, **env):
    result = subprocess.run(command, shell=True, cwd=folder, text=True, env=os.environ | env,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == 0, result.stdout[-6000:]
    return result.stdout


def assert_plays(desktop, program):
    result = desktop.run(str(program), "play", "--launch", "gnome-mines", "--level", "beginner",
                         "--close", "--json")
    assert result.returncode == 0, result.stderr
    summary = json.loads(result.stdout.splitlines()[-1])
    assert (summary["won"] + summary["lost"], summary["blunders"]) == (1, 0)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture
def clone(tmp_path):
    run(f"git clone --quiet '{SOURCE}' sources/xsapper", tmp_path)
    return tmp_path / "sources/xsapper"


def test_tarball(desktop, tmp_path):
    """distcheck also proves out-of-tree builds, DESTDIR and uninstall. The tarball holds every
    file, so one suite that reads data shows that `make check` works there."""
    (tmp_path / "work").mkdir()
    checked = run(f"make -j2 distcheck DISTCHECK_CONFIGURE_FLAGS={QUICK}", BUILD,
                  CK_RUN_SUITE="solver_positions")
    assert "PASS: unit-tests" in checked
    packed = {line.partition("/")[2] for line in run("tar tf xsapper-*.tar.gz", BUILD).splitlines()}
    assert set(run("git ls-files ':!.*'", SOURCE).splitlines()) - packed == set()
    run(f"tar xf '{BUILD}'/xsapper-*.tar.gz && xsapper-*/configure CC=clang {QUICK}"
        f" --enable-werror --prefix='{tmp_path}/usr' && make -j2 install", tmp_path / "work")
    shutil.rmtree(tmp_path / "work")
    assert_plays(desktop, tmp_path / "usr/bin/xsapper")


def test_git_clone(desktop, clone, tmp_path):
    run(f"autoreconf -i && ./configure {QUICK} --prefix='{tmp_path}/usr' && make -j2 install",
        clone)
    assert "gnome-mines" in run("./xsapper clones", clone)
    assert run("git status --short", clone) == ""

    stage = tmp_path / "stage"
    run(f"make install DESTDIR='{stage}'", clone)
    assert files_under(stage / tmp_path.relative_to("/") / "usr") == files_under(tmp_path / "usr")
    run(f"make uninstall DESTDIR='{stage}'", clone)
    assert files_under(stage) == set()

    shutil.rmtree(clone)
    assert {"share/man/man1/xsapper.1", "share/bash-completion/completions/xsapper",
            "share/zsh/site-functions/_xsapper", "share/applications/xsapper.desktop",
            "share/icons/hicolor/scalable/apps/xsapper.svg"} <= files_under(tmp_path / "usr")
    assert_plays(desktop, tmp_path / "usr/bin/xsapper")


def test_debian_package(desktop, clone):
    run("dpkg-buildpackage --no-sign --build=binary", clone,
        DEB_BUILD_OPTIONS="nocheck noopt parallel=2")
    shutil.rmtree(clone)
    run("lintian --fail-on error xsapper_*.deb", clone.parent)
    try:
        run("dpkg --install xsapper_*.deb", clone.parent)
        assert_plays(desktop, "/usr/bin/xsapper")
    finally:
        run("dpkg --purge xsapper", "/")


def test_configure_names_the_missing_packages(tmp_path):
    result = subprocess.run([SOURCE / "configure"], cwd=tmp_path, capture_output=True, text=True,
                            env=os.environ | {"PKG_CONFIG_LIBDIR": str(tmp_path)})
    assert result.returncode != 0
    assert {"libx11-dev", "libxtst-dev", "libinih-dev", "check"} <= set(result.stderr.split())
