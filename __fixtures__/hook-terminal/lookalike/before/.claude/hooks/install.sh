read -r answer < /dev/tty
