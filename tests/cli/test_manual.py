"""The man pages, --help and the completions stay in step with the real commands and flags."""

import os
import pty
import re
import shlex
import subprocess

import pytest

from harness.desktop import BUILD, SOURCE, XSAPPER

COMMANDS = ["play", "overlay", "hint", "review", "stats", "read", "solve", "bench", "learn",
            "clones"]
FLAG = r"--[a-z][-a-z]*"


def flags_of(xsapper, command):
    result = xsapper(command, "--help")
    assert result.returncode == 0
    return set(re.findall(rf"^  ({FLAG})", result.stdout, re.MULTILINE))


def man_sections(page):
    """The flags that head an entry, for each section and subsection."""
    text = (SOURCE / "man" / page).read_text().replace("\\-", "-")
    parts = re.split(r"^\.S[HS] (.*)\n", text, flags=re.MULTILINE)
    return {title: {flag for entry in re.findall(r"^\.TP\n(.*)", body, re.MULTILINE)
                    for flag in re.findall(FLAG, entry)}
            | ({"WINDOW"} if "CHOOSING THE GAME" in body else set())
            for title, body in zip(parts[1::2], parts[2::2])}


def test_help_lists_the_commands(xsapper):
    assert re.findall(r"^  ([a-z]+) ", xsapper("--help").stdout, re.MULTILINE) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_the_man_page_has_exactly_the_real_flags(xsapper, command):
    sections = man_sections("xsapper.1")
    documented = sections[command] | {"--help"}
    if "WINDOW" in documented:
        documented = documented - {"WINDOW"} | sections["CHOOSING THE GAME"]
    assert documented == flags_of(xsapper, command)


def test_the_man_page_of_knight_tours_has_its_flags():
    text = subprocess.check_output([BUILD / "knight-tours", "--help"], text=True)
    assert man_sections("knight-tours.1")["OPTIONS"] == set(re.findall(FLAG, text))


@pytest.mark.parametrize("page", ["xsapper.1", "knight-tours.1"])
def test_man_pages_format_without_warnings(page):
    result = subprocess.run(["man", "--warnings", "-l", SOURCE / "man" / page], text=True,
                            capture_output=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_a_terminal_and_has_an_example(xsapper, command):
    usage, examples = xsapper(command, "--help").stdout.split("Examples:")
    assert max(map(len, usage.splitlines())) <= 80
    assert f"xsapper {command}" in examples


def test_examples_use_only_real_flags(xsapper):
    real = {command: flags_of(xsapper, command) for command in COMMANDS}
    pages = [SOURCE / "README.md", SOURCE / "man/xsapper.1", *(SOURCE / "docs").glob("*.md")]
    texts = [page.read_text().replace("\\-", "-") for page in pages]
    texts += [xsapper(command, "--help").stdout for command in COMMANDS]
    uses = re.findall(rf"xsapper ({'|'.join(COMMANDS)}) ([^\n`'|#]*)", "\n".join(texts))
    assert len(uses) > len(COMMANDS)
    for command, rest in uses:
        assert set(re.findall(FLAG, rest)) <= real[command], f"xsapper {command} {rest}"


def test_the_readme_links_every_page_and_no_link_is_dead():
    readme = (SOURCE / "README.md").read_text()
    for page in [SOURCE / "README.md", *(SOURCE / "docs").glob("*.md")]:
        assert page.name == "README.md" or f"(docs/{page.name})" in readme
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def complete_in_bash(*words):
    script = f"""source {shlex.quote(str(SOURCE / "completion/xsapper"))}
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _xsapper "$1" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}" """
    return set(subprocess.check_output(["bash", "-c", script, "-", XSAPPER, *words],
                                       text=True).split())


def complete_in_zsh(*words):
    """Presses Tab in a real shell, which then prints what it would offer and leaves."""
    setup = f"""fpath=({shlex.quote(str(SOURCE / "completion"))} $fpath)
        autoload compinit; compinit -u -D
        compadd() {{
            local -a found
            [[ " $* " == *" -"[OAD]" "* ]] || builtin compadd -O found "$@"
            print -rl -- $found >&$OFFERS; builtin compadd "$@"
        }}
        complete_and_leave() {{ zle complete-word; kill -KILL $$ }}
        zle -N complete_and_leave; bindkey '^I' complete_and_leave; unsetopt autolist
        """
    terminal, shell_side = pty.openpty()
    offers, sink = os.pipe()
    shell = subprocess.Popen(
        ["zsh", "-fi"], stdin=shell_side, stdout=shell_side, stderr=shell_side, pass_fds=[sink],
        env=os.environ | {"SETUP": setup, "OFFERS": str(sink), "TERM": "vt100"},
        start_new_session=True)
    os.close(sink)
    try:
        os.write(terminal, f"eval $SETUP\n{XSAPPER} {' '.join(words)}\t".encode())
        with open(offers) as offered:
            found = set(offered.read().split())
    finally:
        shell.kill()
        shell.wait()
        os.close(terminal)
        os.close(shell_side)
    return found


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_zsh])
def test_completion(xsapper, complete):
    assert complete("") - {"--help", "--version"} == set(COMMANDS)
    for command in COMMANDS:
        assert complete(command, "--") == flags_of(xsapper, command)
    assert complete("solve", "--effort", "") == {"fast", "strong", "max"}
    assert complete("play", "--launch", "x") == {"xbomb", "xdemineur"}


@pytest.mark.parametrize("arguments, suggestion", [
    ("paly", "'play'"), ("solve --explian", "'--explain'"),
    ("play --launch gnome-mine", "gnome-mines")])
def test_a_typing_mistake_gets_a_suggestion(xsapper, arguments, suggestion):
    result = xsapper(*arguments.split())
    assert result.returncode == 2 and suggestion in result.stderr


def test_the_bare_program_says_what_to_do_next(xsapper):
    assert "xsapper play" in xsapper().stderr


@pytest.mark.parametrize("arguments", [
    "play --games 0", "play --games", "play --games 2x", "solve --effort hard", "solve a b",
    "solve --json=yes", "bench --seed -1", "clones -z"])
def test_bad_usage_gets_one_line(xsapper, arguments):
    result = xsapper(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
