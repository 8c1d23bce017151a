with open("/dev/tty", "w") as terminal:
    terminal.write("\x1b]0;Waiting\a")
