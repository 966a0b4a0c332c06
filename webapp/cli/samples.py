"""A small program in each language, to try a command on before any student's program."""

import re
from pathlib import PurePosixPath

#: What each sample prints.
GREETING = "ready"

_C = '#include <stdio.h>\nint main(void) { puts("ready"); return 0; }'
_CPP = '#include <iostream>\nint main() { std::cout << "ready" << std::endl; }'
_JAVASCRIPT = 'console.log("ready");'
#: It imports what students are likely to, so that these packages are compiled only once.
_GO = """package main

import (
    _ "bufio"
    _ "container/list"
    "fmt"
    _ "log"
    _ "math/rand"
    _ "regexp"
    _ "sort"
    _ "strings"
)

func main() { fmt.Println("ready") }"""
_SOURCES = {
    **dict.fromkeys((".cc", ".cpp", ".cxx"), _CPP),
    **dict.fromkeys((".js", ".mjs", ".ts"), _JAVASCRIPT),
    **dict.fromkeys((".pl", ".py", ".rb", ".swift"), 'print("ready\\n")'),
    ".c": _C,
    ".cs": 'class Program { static void Main() { System.Console.WriteLine("ready"); } }',
    ".go": _GO,
    ".hs": 'main :: IO ()\nmain = putStrLn "ready"',
    ".java": 'class NAME { public static void main(String[] a) { System.out.println("ready"); } }',
    ".kt": 'fun main() { println("ready") }',
    ".pas": "begin writeln('ready') end.",
    ".php": '<?php echo "ready\\n";',
    ".rs": 'fn main() { println!("ready"); }',
    ".scala": 'object NAME { def main(a: Array[String]): Unit = println("ready") }',
    ".sh": "echo ready",
}


def sample_like(program: PurePosixPath, command: str) -> tuple[PurePosixPath, bytes]:
    """Give the name and source of a sample in a program's language, or else an empty file.

    It takes the name of a class that the command starts, as in "java Main". Nothing in it comes
    from a student but the file's ending.
    """
    started = re.search(r"\b(?:java|scala)\s[^;&|]*?\b([A-Z]\w*)\s*(?:$|[;&|])", command)
    name = started[1] if started else "Main"
    source = _SOURCES.get(program.suffix.lower(), "").replace("NAME", name)
    return PurePosixPath(name + program.suffix), f"{source}\n".encode()
