@echo off
rem Starts Patience Table, installing it first if need be.
if exist "%~dp0tools\with_python.cmd" goto unpacked
echo Unpack the whole zip file first: right-click it, and choose Extract All.
pause
exit /b 1
:unpacked
call "%~dp0tools\with_python.cmd" run %*
exit /b %errorlevel%
