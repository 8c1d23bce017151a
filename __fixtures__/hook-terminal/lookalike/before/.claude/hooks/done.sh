# This once wrote to /dev/tty.
echo done
