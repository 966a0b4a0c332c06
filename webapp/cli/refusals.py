"""What to tell a teacher when programs cannot be confined. The cure comes first."""

import re
from pathlib import Path

from webapp.cli.options import BadInput

_KERNEL_SETTINGS = Path("/proc/sys")
_LAST_RESORT = (
    "As a last resort, --no-sandbox runs the programs with your rights. "
    "They can then read and change all that you can."
)
#: AppArmor denies these steps. A container's refusal has other words, though it may show the
#: same kernel setting as its Ubuntu host.
_DENIED_BY_APPARMOR = re.compile(r"(uid map|new namespace failed): Permission denied|Failed RTM_")
_PROFILED_BWRAP = Path("/usr/bin/bwrap")
_LOAD_THE_PROFILE = """\
AppArmor restricts the user namespaces that bubblewrap needs, as it does on Ubuntu 24.04.
Load Ubuntu's profile for bubblewrap, and then try again:

  sudo apt install apparmor-profiles
  sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
"""
#: The settings that turn user namespaces off when they are 0, and a value that turns them on.
_SWITCHES = {"kernel.unprivileged_userns_clone": 1, "user.max_user_namespaces": 10_000}


def not_installed(tool: str) -> BadInput:
    return _cannot_confine(
        f"there is no {tool}.", "On Linux or WSL, install bubblewrap and util-linux."
    )


def not_allowed(bwrap: str, said: str) -> BadInput:
    """Explain why bubblewrap failed, from what it said and from the kernel's settings."""
    return _cannot_confine(f"bubblewrap failed ({said}).", *_cure(Path(bwrap), said))


def hidden_language(ending: str, said: str) -> BadInput:
    return _nobody_marked(
        f"The sandbox stops this command from working. A small {ending} program of our own gets "
        "further when nothing is hidden or capped. In the sandbox it gives:",
        said,
    )


def maybe_hidden_language(ending: str, said: str) -> BadInput:
    return _nobody_marked(
        f"The command could not be run on any {ending} program, not even a small one of our own. "
        "The sandbox may be the cause. The first program gives:",
        said,
    )


def _nobody_marked(cause: str, said: str) -> BadInput:
    lines = [
        cause,
        *(f"  {line}" for line in said.splitlines()),
        "Nobody was marked. The sandbox hides your home folder and environment variables, and caps "
        "memory. If it hides the language, name the real compiler or interpreter by its full path, "
        "or install the language from your system's packages.",
        _LAST_RESORT,
    ]
    return BadInput("\n".join(lines))


def _cannot_confine(cause: str, *cure: str) -> BadInput:
    lines = [f"Students' programs cannot be confined here: {cause}", *cure, _LAST_RESORT]
    return BadInput("\n".join(lines))


def _cure(bwrap: Path, said: str) -> list[str]:
    is_restricted = _setting("kernel.apparmor_restrict_unprivileged_userns") == "1"
    if is_restricted and _DENIED_BY_APPARMOR.search(said):
        if bwrap.resolve() == _PROFILED_BWRAP:
            return [_LOAD_THE_PROFILE]
        return [
            _LOAD_THE_PROFILE,
            f"The profile covers only {_PROFILED_BWRAP}, so put that before {bwrap} on your PATH.",
        ]
    if "namespace" not in said:
        return []
    for name, value in _SWITCHES.items():
        if _setting(name) == "0":
            return [f"User namespaces are off. Turn them on with: sudo sysctl -w {name}={value}"]
    return ["It needs user namespaces. If this is a container, mark outside it or allow them."]


def _setting(name: str) -> str | None:
    try:
        return _KERNEL_SETTINGS.joinpath(*name.split(".")).read_text().strip()
    except OSError:
        return None
