"""Tells PyInstaller what it cannot learn from import statements. It finds this by itself."""


def hook_dirs() -> list[str]:
    return list(__path__)
