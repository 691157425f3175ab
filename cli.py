"""`python cli.py ...` is `grader ...`."""

from grader.commands import main

if __name__ == "__main__":
    main(prog_name="grader")
