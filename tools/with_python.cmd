@echo off
rem Finds a Python that is new enough, and hands over to set_up.py. The Store's stub fails the check.
setlocal
set "NEW_ENOUGH=import sys; sys.exit(3 if min(sys.hexversion, 0x30B0000) != 0x30B0000 else 0)"
set "FOUND=py -3"
call %FOUND% -c "%NEW_ENOUGH%" >nul 2>nul
if %errorlevel% equ 0 goto found
set "FOUND=python"
call %FOUND% -c "%NEW_ENOUGH%" >nul 2>nul
if %errorlevel% equ 0 goto found
echo Patience Table needs Python 3.11 or later.
echo Install the 64-bit Python from https://www.python.org/downloads/ and then start this again.
set STATUS=1
goto stay

:found
call %FOUND% "%~dp0set_up.py" %*
set STATUS=%errorlevel%
if %STATUS% equ 0 exit /b 0

:stay
rem After a double click, the window would close before anyone could read it.
if not defined CI pause
exit /b %STATUS%
