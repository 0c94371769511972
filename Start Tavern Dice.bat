@echo off
rem Double-click this on Windows. It needs no Python: uv fetches one.
setlocal
cd /d "%~dp0"
if not exist pyproject.toml (
  echo Unpack the whole download first: right-click it and choose Extract All.
  pause
  exit /b 1
)
set "UV_UNMANAGED_INSTALL=%~dp0.tools\bin"
set "PATH=%UV_UNMANAGED_INSTALL%;%PATH%"
where uv >nul 2>nul
if errorlevel 1 (
  echo Setting up Tavern Dice. This happens once, and needs the internet.
  powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
)
uv run --frozen --no-dev tavern-dice %*
if errorlevel 1 pause
