@echo off
rem Runs the tests, installing what they need first.
if exist "%~dp0tools\with_python.cmd" goto unpacked
echo Unpack the whole zip file first: right-click it, and choose Extract All.
pause
exit /b 1
:unpacked
call "%~dp0tools\with_python.cmd" test %*
exit /b %errorlevel%
