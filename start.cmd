@echo off
rem Installs Undercup from this folder, with uv and a Python of its own if need be, and runs it.
rem `.\start.cmd practice`, or any other command of `undercup`, runs that instead.
setlocal
cd /d "%~dp0"
if not exist pyproject.toml (echo Unpack the ZIP first: right-click it, then Extract All.& pause & exit /b 1)
if "%~1"=="" (where /q undercup || echo Wherever you are told to run "undercup", type ".\start.cmd" in its place.)
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
rem Windows PowerShell cannot load the modules that a PowerShell 7 terminal lists here.
set "PSModulePath="
where /q uv || powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/install.ps1 | iex"
rem Another command, such as `doctor`, must not replace the files of a bot that is running.
if not "%~1"=="" if exist .installed where /q undercup && goto run
set install=uv tool install --reinstall-package undercup --python 3.11 --constraints constraints.txt ".[practice,postgres]"
rem Once all is downloaded, a start does not depend on the package index.
%install% --offline 2>nul || %install% || (echo If Undercup is running, stop it first.& pause & exit /b 1)
type nul > .installed
:run
if "%~1"=="" (undercup run || pause) else undercup %*
