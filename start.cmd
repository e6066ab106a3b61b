@echo off
rem Installs Undercup from this folder, with uv and a Python of its own if need be, and runs it.
rem `.\start.cmd practice`, or any other command of `undercup`, runs that instead.
setlocal
cd /d "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
where /q uv || powershell -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/install.ps1 | iex"
uv tool install --quiet --python 3.11 --constraints constraints.txt --editable ".[practice,postgres]" || (pause & exit /b 1)
if "%~1"=="" (undercup run || pause) else undercup %*
