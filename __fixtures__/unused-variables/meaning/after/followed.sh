test -d cache && rm -r cache
make
