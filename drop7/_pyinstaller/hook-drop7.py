"""The nets, the page's files, every backend, and the modules that load on first use."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# These bring large libraries with them, so they are left to the programs that import them.
UNASKED = {"__main__", "_pyinstaller", "cli", "envs", "terminal"}

datas = collect_data_files("drop7")
hiddenimports = collect_submodules("drop7", lambda name: UNASKED.isdisjoint(name.split(".")))
